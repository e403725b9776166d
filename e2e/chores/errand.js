// The built app with its window, no model, and a user who approves every card.
import { setTimeout as sleep } from 'node:timers/promises'
import { load } from '../bench/load.js'
import { answerCards } from '../crawl/cards.js'

const { createInstance } = await load('e2e/support/errand.ts')
const { openWindow } = await load('e2e/support/window.ts')
const { browsing } = await load('e2e/support/browsing.ts')

const LONGEST_RUN_MS = 180_000

/** @param {import('../apps/support/stage.js').Stage} stage */
export async function openErrand({ onClose }) {
  const instance = createInstance({ ERRAND_LOCAL_SERVERS: '', ERRAND_LATEST_RELEASE: 'data:application/json,{}' })
  onClose(instance.dispose)
  const win = await openWindow(instance)
  onClose(() => win.app.close())
  await win.resize(1920, 1080)
  await browsing(win)
  await answerCards(win.ui, 'approve')
  const call = (...args) => win.ui.evaluate((given) => window.errand.call(...given), args)
  const { activeSpaceId: spaceId } = await call('getState')

  return {
    win,
    call,
    /** Opens the address in a new tab of the user's own Space. */
    open: async (address) => {
      await call('showSpace', { spaceId })
      const [page] = await Promise.all([win.app.context().waitForEvent('page'), call('newTab', { address })])
      await page.waitForURL(/^http/)
      return page
    },
    /** Saves the steps and runs them, until the run ends or has a question. */
    async run(definition, values) {
      const { id: routineId } = await call('saveRoutine', { definition })
      const { taskId } = await call('runRoutine', { routineId, values })
      for (const end = Date.now() + LONGEST_RUN_MS; ; await sleep(300)) {
        const task = await call('getTask', { taskId })
        if (task.result) return task
        const asked = task.pauses.find(({ request }) => request.kind === 'question')
        if (asked || Date.now() > end) await call('stopTask', { taskId })
      }
    },
  }
}

/** @typedef {Awaited<ReturnType<typeof openErrand>>} Errand */
