export const ROUTINES_TABLES = ``
