export const BROWSING_TABLES = `
  CREATE TABLE spaces (
    id TEXT PRIMARY KEY,
    position INTEGER NOT NULL,
    archived_at INTEGER,
    record TEXT NOT NULL
  ) STRICT;
  CREATE TABLE tab_icons (key TEXT PRIMARY KEY, data_url TEXT NOT NULL) STRICT;
  CREATE TABLE site_permissions (
    profile_id TEXT NOT NULL,
    origin TEXT NOT NULL,
    feature TEXT NOT NULL,
    allowed INTEGER NOT NULL,
    PRIMARY KEY (profile_id, origin, feature)
  ) STRICT;
  CREATE TABLE downloads (id TEXT PRIMARY KEY, started_at INTEGER NOT NULL, record TEXT NOT NULL) STRICT;`
