export const BROWSING_TABLES = ``
