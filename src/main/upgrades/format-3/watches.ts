export const WATCHES_TABLE = `CREATE TABLE watches (
  routine_id TEXT PRIMARY KEY REFERENCES routines (id) ON DELETE CASCADE,
  state TEXT NOT NULL
) STRICT`
