// Reads a page that changes between two calls while the agent is thinking, so that its next snapshot finds the walk done.
import { keepingIds } from '../dom/identity.ts'
import type { WalkOptions } from '../types.ts'
import { onMutations } from '../watch/mutations.ts'
import { isActing, isRestless } from '../watch/watch.ts'
import { hasKeptReading, reportCounts } from './last-reading.ts'
import { readPage } from './reading.ts'

/** Used up by the first change, so that a page which keeps changing costs one spare walk for each call. */
let wanted: { options: WalkOptions; title: string } | undefined

/** The browser's counts at the moment of the walk reach the main process under `title`. */
export function readAheadOfNextChange(options: WalkOptions, title: string): void {
  wanted = { options, title }
}

onMutations((records) => {
  if (!wanted || isActing() || records.every(({ target }) => isRestless(target))) return
  const { options, title } = wanted
  wanted = undefined
  void scheduler.postTask(() => {
    if (isActing() || hasKeptReading()) return
    reportCounts(title)
    keepingIds(() => readPage(options, false))
  })
})
