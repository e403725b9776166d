export const CACHE_TABLES = `
  CREATE TABLE action_cache (
    cache TEXT NOT NULL,
    site TEXT NOT NULL,
    page TEXT NOT NULL,
    words TEXT NOT NULL,
    variant TEXT NOT NULL,
    signature TEXT NOT NULL,
    hits INTEGER NOT NULL,
    heals INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    PRIMARY KEY (cache, site, page, words, variant)
  ) STRICT;
  CREATE INDEX action_cache_by_use ON action_cache (cache, used_at);`
