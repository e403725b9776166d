export const TASK_TABLES = `
  ALTER TABLE tasks ADD COLUMN answer TEXT NOT NULL DEFAULT '';
  ALTER TABLE tasks ADD COLUMN routine TEXT;
  CREATE TABLE step_pictures (
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    step INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (task_id, step)
  ) STRICT;`
