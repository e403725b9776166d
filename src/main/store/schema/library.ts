export const LIBRARY_TABLES = ``
