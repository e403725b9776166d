import type { Database } from 'better-sqlite3'
import { withEvidenceContent } from './evidence.ts'
import { withRecordedAction } from './recorded-actions.ts'
import { withEndCause, withFollowUpKind, withTypedLimits } from './sentences.ts'
import { withStepResults } from './step-results.ts'
import type { Conversion, StoredEvent } from './stored-event.ts'

/** Each conversion gets what the one before it returned. */
const CONVERSIONS: Conversion[] = [
  (events) => events.map(withRecordedAction),
  withStepResults,
  (events) => events.map(withEvidenceContent),
  (events) => events.map(withTypedLimits).map(withFollowUpKind).map(withEndCause),
]

/** Rewrites the logs one task at a time, since together they can be hundreds of megabytes. */
export function convertTaskEvents(database: Database): void {
  const taskIds = database.prepare<[], string>('SELECT id FROM tasks').pluck()
  // A row that was restored from a damaged file may hold anything, and must not keep Errand from starting.
  const read = database.prepare<[string], { sequence: number; event: string }>(
    'SELECT sequence, event FROM task_events WHERE task_id = ? AND json_valid(event) ORDER BY sequence',
  )
  const write = database.prepare('UPDATE task_events SET event = ? WHERE sequence = ?')
  for (const id of taskIds.all()) {
    const rows = read.all(id)
    const stored = rows.map(({ event }) => JSON.parse(event) as StoredEvent)
    const converted = CONVERSIONS.reduce((events, convert) => convert(events), stored)
    for (const [index, { sequence, event }] of rows.entries()) {
      const json = JSON.stringify(converted[index])
      if (json !== event) write.run(json, sequence)
    }
  }
}
