import { setTimeout as sleep } from 'node:timers/promises'
import { createAgent } from './agent.js'
import { drawnTab, surfaceOf } from './pages.js'
import { judge } from './verdict.js'

/** A library may commit a value a moment after the input, and may undo it too. */
const AFTERMATH_MS = 150
let visits = 0

/**
 * Tries one goal on a freshly loaded page.
 * @param {import('../crawl/errand.js').Errand} errand
 * @param {string} page
 * @param {import('./sets.js').Library['goals'][number]} goal
 */
export async function attempt(errand, page, goal) {
  const startedAt = Date.now()
  const url = `${page}?scene=${goal.scene}&visit=${++visits}`
  const seen = { calls: [] }
  try {
    const opened = await errand.act('navigate', { url })
    if (opened.status !== 'done') throw new Error(opened.text)
    const tab = await drawnTab(errand.tabs, url)
    const readState = () => tab.evaluate(() => window.state())
    const surface = goal.cause && (await surfaceOf(tab))
    const { you, calls } = createAgent(errand, readState)
    Object.assign(seen, { calls, start: await readState() })
    seen.answer = await goal.steps(you).catch((error) => void (seen.stop = error))
    await sleep(AFTERMATH_MS)
    seen.end = await readState()
    seen.surfaces = surface && [await surfaceOf(tab), surface]
  } catch (error) {
    seen.stop = error
  }
  const [verdict, why] = judge(goal, { ...seen, errors: errand.takeErrors() })
  /** @type {Omit<import('./agent.js').Call, 'before' | 'after'>[]} */
  const calls = seen.calls.map(({ action, args, status, text }) => ({ action, args, status, text }))
  const cards = errand.user.cards.splice(0).map(({ text }) => text)
  return {
    goal: `${goal.scene}: ${goal.name}`,
    verdict,
    why,
    ms: Date.now() - startedAt,
    calls,
    cards,
    state: seen.end,
  }
}

/** @typedef {Awaited<ReturnType<typeof attempt>> & { library: string }} Attempt */
