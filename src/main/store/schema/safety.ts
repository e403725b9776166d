export const SAFETY_TABLES = ``
