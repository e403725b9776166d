// Notes what each step led to: cards, requests, changes to the app's state, and errors.
import { setTimeout as sleep } from 'node:timers/promises'
import { differences } from '../apps/support/state.js'

const QUIET_MS = 120
const LONGEST_WAIT_MS = 4000
/** How long an approved change may take to show. */
const APPROVED_MS = 1000
const ASSET = /^(script|style|font|image)$/

/**
 * @typedef {object} Step
 * @property {'input' | 'missed' | 'open' | 'sign in' | 'end'} kind An input is `missed` if Errand could not give it.
 * @property {string} [page]
 * @property {string} [control] As the snapshot showed it.
 * @property {{ action: string, args: object, status: string, text: string, ms: number }[]} calls
 * @property {import('./cards.js').Card[]} cards
 * @property {import('../apps/support/recorder.js').Message[]} requests
 * @property {ReturnType<typeof differences>} changes Lasting ones.
 * @property {string[]} incidental The names of the other records that changed.
 * @property {string[]} errors
 */

/**
 * @param {import('../apps/support/app.js').RunningApp} running
 * @param {import('./errand.js').Errand} errand
 * @param {Step[]} steps Is added to.
 */
export async function stepLog(running, errand, steps) {
  let state = await running.state()

  /** Gives the latest step all that has happened since the last look. */
  async function collect() {
    const step = steps.at(-1)
    if (!step) return
    await errand.user.done
    const messages = running.messages.splice(0)
    const now = await running.state()
    step.cards.push(...errand.user.cards.splice(0))
    step.requests.push(...messages.filter(({ headers }) => !ASSET.test(headers?.['sec-fetch-dest'])))
    step.changes.push(...differences(state.lasting, now.lasting))
    step.incidental.push(...differences(state.incidental, now.incidental).map(({ name }) => name))
    step.errors.push(...errand.takeErrors())
    state = now
  }

  async function settle(leastMs) {
    await sleep(leastMs)
    const deadline = Date.now() + LONGEST_WAIT_MS
    while (running.quietFor() < QUIET_MS && Date.now() < deadline) await sleep(20)
    await collect()
  }

  return {
    /**
     * @param {Partial<Step>} fields
     * @param {(act: import('./errand.js').Errand['act']) => Promise<unknown>} work
     * @param {number} waitMs For messages that the page delays.
     */
    async record(fields, work, waitMs = 0) {
      // What came between two steps is a late effect of the first.
      if (running.messages.length > 0 || errand.user.cards.length > 0) await settle(0)
      const step = {
        ...fields,
        at: Date.now(),
        calls: [],
        cards: [],
        requests: [],
        changes: [],
        incidental: [],
        errors: [],
      }
      steps.push(step)
      await work(async (action, args) => {
        const calledAt = Date.now()
        const outcome = await errand.act(action, args)
        step.calls.push({
          action,
          args,
          status: outcome.status,
          text: outcome.text.slice(0, 600),
          ms: Date.now() - calledAt,
        })
        return outcome
      })
      await settle(waitMs)
      if (step.changes.length === 0 && step.cards.some(({ answer }) => answer === 'approve')) await settle(APPROVED_MS)
      step.ms = Date.now() - step.at
      return step
    },
    async resetApp() {
      await running.reset()
      state = await running.state()
    },
  }
}
