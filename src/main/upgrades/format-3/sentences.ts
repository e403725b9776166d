// Format 2 stored limits, follow-up buttons and interruptions as the sentences below. These copies never change.
import { RESULT_SHAPES, type Limit } from '../../../shared/tasks/limit.ts'
import type { FollowUp } from '../../../shared/tasks/task.ts'
import { limitsOfPhrase } from '../../safety/limits/reading/rules.ts'
import type { StoredEvent } from './stored-event.ts'

const BUTTONS = new Map<unknown, FollowUp['kind']>([
  ['Go on from where you were.', 'go_on'],
  ['Take a new snapshot and check your answer again.', 'check_again'],
])
const INTERRUPTED =
  'Errand closed before this task ended. Nothing was repeated: check what its last step did, then let it go on.'

/** The log masked a password even within a chip's label, so a label that cannot be read counts as a prohibition. */
function limitsOfChip(chip: string): Limit[] {
  const [, label, value = ''] = /^(.*?): (.*)/s.exec(chip) ?? []
  if (label === undefined) return [{ kind: 'read_only' }]
  if (label === 'Site') return [{ kind: 'site', domain: value }]
  if (label === 'Result')
    return RESULT_SHAPES.filter((shape) => shape === value).map((shape) => ({ kind: 'result', shape }))
  return limitsOfPhrase(label === 'Pause at' ? 'pause_at' : 'never', value)
}

export function withTypedLimits(event: StoredEvent): StoredEvent {
  return event.limits ? { ...event, limits: (event.limits as string[]).flatMap(limitsOfChip) } : event
}

export function withFollowUpKind(event: StoredEvent): StoredEvent {
  return event.type === 'continued' ? { ...event, kind: BUTTONS.get(event.text) ?? 'typed' } : event
}

export function withEndCause(event: StoredEvent): StoredEvent {
  const isInterrupted = event.type === 'ended' && (event.result as { answer: string }).answer === INTERRUPTED
  return isInterrupted ? { ...event, cause: 'interrupted' } : event
}
