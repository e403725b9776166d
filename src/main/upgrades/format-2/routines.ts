export const ROUTINES_TABLES = `
  CREATE TABLE routines (
    id TEXT PRIMARY KEY,
    definition TEXT NOT NULL,
    served_at INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE routine_runs (
    task_id TEXT PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
    routine_id TEXT,
    steps TEXT NOT NULL,
    is_scheduled INTEGER NOT NULL,
    has_changed INTEGER NOT NULL DEFAULT 0,
    inputs_digest TEXT NOT NULL,
    result_digest TEXT
  ) STRICT;
  CREATE INDEX routine_runs_by_routine ON routine_runs (routine_id);
  CREATE TABLE routine_passes (
    task_id TEXT NOT NULL REFERENCES routine_runs (task_id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (task_id, position)
  ) STRICT;`
