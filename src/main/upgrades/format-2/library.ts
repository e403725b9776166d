export const LIBRARY_TABLES = `
  CREATE TABLE history_pages (
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL UNIQUE,
    origin TEXT NOT NULL,
    title TEXT NOT NULL,
    words TEXT NOT NULL,
    standing INTEGER NOT NULL UNIQUE
  ) STRICT;
  CREATE INDEX history_pages_by_origin ON history_pages (origin);
  CREATE TABLE history_visits (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES history_pages (id) ON DELETE CASCADE,
    at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX history_visits_by_time ON history_visits (at);
  CREATE INDEX history_visits_by_page ON history_visits (page_id, at);

  -- Its row ids are the pages' standings, so the best matches come first without reading or sorting the rest.
  CREATE VIRTUAL TABLE history_index USING fts5 (
    words, content = history_pages, content_rowid = standing,
    tokenize = ascii, prefix = '1 2 3 4 5 6 7 8', detail = none, columnsize = 0
  );
  INSERT INTO history_index (history_index, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER history_page_added AFTER INSERT ON history_pages BEGIN
    INSERT INTO history_index (rowid, words) VALUES (new.standing, new.words);
  END;
  CREATE TRIGGER history_page_changed AFTER UPDATE ON history_pages BEGIN
    INSERT INTO history_index (history_index, rowid, words) VALUES ('delete', old.standing, old.words);
    INSERT INTO history_index (rowid, words) VALUES (new.standing, new.words);
  END;

  CREATE TABLE bookmarks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folder_id INTEGER REFERENCES bookmarks (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    title TEXT NOT NULL,
    url TEXT,
    origin TEXT,
    words TEXT NOT NULL,
    added_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX bookmarks_by_folder ON bookmarks (folder_id, position);
  CREATE INDEX bookmarks_by_url ON bookmarks (url);
  CREATE INDEX bookmarks_by_origin ON bookmarks (origin);

  CREATE TABLE site_icons (origin TEXT PRIMARY KEY, icon TEXT NOT NULL) STRICT;`
