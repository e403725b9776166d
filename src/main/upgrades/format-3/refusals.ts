export const REFUSALS_TABLE = `CREATE TABLE refusals (
  fingerprint TEXT PRIMARY KEY,
  without_keys TEXT,
  shape TEXT NOT NULL,
  site TEXT,
  jar TEXT NOT NULL,
  tab_id TEXT,
  refused_on INTEGER NOT NULL
) STRICT`
