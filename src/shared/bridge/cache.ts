export const cacheCommands = {}

export interface CacheResults {}
