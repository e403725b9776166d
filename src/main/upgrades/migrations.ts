import type { Migration } from '../store/database.ts'
import { BROWSING_TABLES } from './format-2/browsing.ts'
import { CACHE_TABLES } from './format-2/cache.ts'
import { LIBRARY_TABLES } from './format-2/library.ts'
import { ROUTINES_TABLES } from './format-2/routines.ts'
import { TASK_TABLES } from './format-2/tasks.ts'
import { REFUSALS_TABLE } from './format-3/refusals.ts'
import { SITE_USE_TABLE } from './format-3/site-use.ts'
import { convertTaskEvents } from './format-3/task-events.ts'
import { WATCHES_TABLE } from './format-3/watches.ts'

/** The Nth migration makes format N of the database. A released one is never edited. */
export const MIGRATIONS: Migration[] = [
  `CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
   CREATE TABLE tasks (
     id TEXT PRIMARY KEY,
     text TEXT NOT NULL,
     status TEXT NOT NULL,
     space_id TEXT NOT NULL,
     started_at INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE task_events (
     sequence INTEGER PRIMARY KEY,
     task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
     event TEXT NOT NULL
   ) STRICT;
   CREATE INDEX task_events_by_task ON task_events (task_id);
   CREATE TABLE permissions (
     origin TEXT NOT NULL,
     kind TEXT NOT NULL,
     signature TEXT NOT NULL,
     PRIMARY KEY (origin, kind, signature)
   ) STRICT;
   CREATE TABLE signed_in_sites (site TEXT PRIMARY KEY) STRICT;
   CREATE TABLE logins (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     origin TEXT NOT NULL,
     username TEXT NOT NULL,
     password BLOB NOT NULL,
     UNIQUE (origin, username)
   ) STRICT;`,
  [BROWSING_TABLES, CACHE_TABLES, LIBRARY_TABLES, ROUTINES_TABLES, TASK_TABLES].join('\n'),
  (database) => {
    database.exec('ALTER TABLE tasks ADD COLUMN is_in_doubt INTEGER NOT NULL DEFAULT 0')
    database.exec('ALTER TABLE tasks ADD COLUMN was_denied INTEGER NOT NULL DEFAULT 0')
    database.exec('ALTER TABLE logins ADD COLUMN extras BLOB')
    database.exec(REFUSALS_TABLE)
    database.exec(WATCHES_TABLE)
    database.exec(SITE_USE_TABLE)
    convertTaskEvents(database)
  },
]
