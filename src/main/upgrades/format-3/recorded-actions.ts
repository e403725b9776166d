import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { parseTarget } from '../../page/locate/phrases/phrase.ts'
import type { StoredEvent } from './stored-event.ts'

function queryIn(words: unknown): ElementQuery | undefined {
  const query = typeof words === 'string' ? parseTarget(words) : undefined
  return query && !('problem' in query) ? query : undefined
}

/** Format 2 called a step's recorded action its deed, and named its elements in words. */
export function withRecordedAction({ deed, ...event }: StoredEvent): StoredEvent {
  if (!deed) return event
  const { target, to } = deed as Record<string, unknown>
  return { ...event, recorded: { ...deed, target: queryIn(target), to: queryIn(to) } }
}
