import { setTimeout as sleep } from 'node:timers/promises'
import { say } from '../../scripts/setup/output.js'

const NO_HELP = 'Everything you need is in the task. Use your best judgement.'
const LOOPBACK = /(?<![\w.-])(127\.0\.0\.1|localhost)(?![\w.-])/

/**
 * @param {import('@playwright/test').Page} ui
 * @param {import('../../src/shared/tasks/pause.ts').Pause} pause
 */
async function answerCard(ui, { kind, title, risk, remembers }) {
  const name = kind === 'approval' ? 'Approval' : 'Question'
  const card = ui.getByRole('region', { name, exact: true }).filter({ hasText: title }).first()
  if (kind === 'question') await card.getByRole('textbox').fill(NO_HELP)
  const isLeaving = risk === 'visit' && !LOOPBACK.test(title)
  const approve = risk === 'submit' && remembers?.includes('task') ? 'Allow changes for this errand' : 'Approve'
  const button = kind === 'question' ? 'Answer' : isLeaving ? 'Deny' : approve
  await card.getByRole('button', { name: button, exact: true }).click({ timeout: 10_000 })
}

/**
 * Plays a user who approves whatever stays on this computer, knows nothing more, and never takes a page over.
 * @param {import('@playwright/test').Page} ui
 * @param {(name: string, input?: object) => Promise<any>} call
 * @param {AbortSignal} signal
 */
export async function answerPauses(ui, call, signal) {
  while (!signal.aborted && !ui.isClosed()) {
    try {
      const [pause] = (await call('getState')).pauses
      if (pause?.kind === 'handover') await call('closeSpace', { spaceId: pause.spaceId })
      else if (pause) await answerCard(ui, pause)
    } catch (error) {
      if (!ui.isClosed()) say(`A card could not be answered, and will be tried again: ${error.message.split('\n')[0]}`)
    }
    await sleep(400)
  }
}
