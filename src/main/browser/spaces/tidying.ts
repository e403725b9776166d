import { MOST_FINISHED_SPACES } from '../../../shared/browser/space.ts'
import type { Space } from './space.ts'
import type { Spaces } from './spaces.ts'
import type { Tab } from '../tabs/tab.ts'
import { sleepIfSaved } from '../tabs/sleeping.ts'
import { isQuitting } from '../quitting.ts'
import { noteTyping } from '../questions/unsaved-input.ts'

const MINUTE = 60_000
const IDLE_TAB_MS = 30 * MINUTE
const IDLE_FINISHED_TAB_MS = 5 * MINUTE
const IDLE_FINISHED_SPACE_MS = 12 * 60 * MINUTE
const AFTER_CHANGE_MS = 1000

function isInUse(tab: Tab, spaces: Spaces): boolean {
  const contents = tab.view?.contents
  if (!contents) return false
  // A sign-in popup and its opener need each other.
  const isPaired = (other: Tab): boolean =>
    (other === tab.opener && contents.opener !== null) || (other.opener === tab && Boolean(other.view?.contents.opener))
  return (
    !tab.isUsers ||
    tab === spaces.active.activeTab ||
    tab.pinned ||
    tab.mayBeRecording ||
    (tab.questions.current !== undefined && tab.space.finishedAt === undefined) ||
    contents.isCurrentlyAudible() ||
    contents.isDevToolsOpened() ||
    (spaces.active.activeTab !== undefined && isPaired(spaces.active.activeTab))
  )
}

/** Puts idle tabs to sleep, and archives the Spaces that tasks have left. */
export function keepTidy(spaces: Spaces): void {
  const sparedAt = new WeakMap<Tab, number>()

  async function sleepIfHarmless(tab: Tab): Promise<void> {
    if (!tab.view || isInUse(tab, spaces) || Date.now() - (sparedAt.get(tab) ?? 0) < IDLE_FINISHED_TAB_MS) return
    if (!(await sleepIfSaved(tab, () => isInUse(tab, spaces)))) sparedAt.set(tab, Date.now())
  }

  async function retire(space: Space): Promise<void> {
    await Promise.all(space.tabs.map(sleepIfHarmless))
    // A quit closes the tabs too, and then the database.
    if (isQuitting()) return
    const isIdle = space.finishedAt !== undefined && space !== spaces.active && space.downloading.length === 0
    if (isIdle && !space.closed.aborted && space.tabs.every(({ view }) => !view)) spaces.archive.put(space)
  }

  async function tidy(): Promise<void> {
    const now = Date.now()
    const shown = spaces.active.activeTab
    if (shown?.isUsers) shown.usedAt = now
    const finished = spaces.all.filter(({ finishedAt }) => finishedAt !== undefined)
    for (const [rank, space] of finished.toSorted((a, b) => b.finishedAt! - a.finishedAt!).entries()) {
      const usedAt = Math.max(space.finishedAt ?? now, ...space.tabs.map((tab) => tab.usedAt))
      if (rank >= MOST_FINISHED_SPACES || now - usedAt > IDLE_FINISHED_SPACE_MS) await retire(space)
    }
    for (const tab of spaces.tabs) {
      const patience = tab.space.finishedAt === undefined ? IDLE_TAB_MS : IDLE_FINISHED_TAB_MS
      // The outcome of a task is given up only with its Space, since the task's receipts keep it.
      if (tab.space.owner === 'user' && !tab.showsOutcome && now - tab.usedAt > patience) await sleepIfHarmless(tab)
    }
  }

  let isDue = false
  const tidySoon = (): void => {
    if (isDue) return
    isDue = true
    const run = (): void =>
      void tidy()
        .catch(console.error)
        .finally(() => (isDue = false))
    setTimeout(run, AFTER_CHANGE_MS).unref()
  }
  spaces.on('changed', tidySoon).on('woke', noteTyping)
  setInterval(tidySoon, MINUTE).unref()
}
