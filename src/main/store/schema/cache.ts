export const CACHE_TABLES = ``
