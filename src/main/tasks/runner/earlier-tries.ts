// "Edit and try again" starts a new task, which must not send or pay again what the last try already did.
import { mayBeDone, type Receipt } from '../../../shared/tasks/receipt.ts'
import type { Task, TaskSummary } from '../../../shared/tasks/task.ts'
import { wordsIn } from '../../../shared/text/words.ts'
import type { TaskLog } from '../task-log.ts'

const LATEST_TASKS = 20
const DAY_MS = 86_400_000
const LEAST_SHARED = 0.6

function isSameErrand(text: string, other: string): boolean {
  const [own, others] = [new Set(wordsIn(text)), new Set(wordsIn(other))]
  return [...own].filter((word) => others.has(word)).length >= LEAST_SHARED * Math.max(own.size, others.size)
}

/** The changes that unfinished tries at the same errand made in the last day, or may have. */
export function changesOfEarlierTries(log: TaskLog, fresh: Pick<Task, 'text' | 'profileId' | 'modelHost'>): Receipt[] {
  const isTry = ({ status, routine, startedAt, text }: TaskSummary): boolean =>
    (status === 'failed' || status === 'stopped') &&
    !routine &&
    Date.now() - startedAt < DAY_MS &&
    isSameErrand(fresh.text, text)
  const tries = log
    .latest(LATEST_TASKS)
    .filter(isTry)
    .map(({ id }) => log.get(id))
  return tries.toReversed().flatMap(({ profileId, modelHost, receipts }) => {
    if (profileId !== fresh.profileId) return []
    // A summary has a page's words, which go to no other model than the one that read them.
    const isPrivate = fresh.modelHost !== undefined && fresh.modelHost !== modelHost
    return receipts.filter(mayBeDone).map((receipt) => (isPrivate ? { ...receipt, summary: '' } : receipt))
  })
}
