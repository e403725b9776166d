// Wanders through one app in short walks, each from one of its start pages.
import { setTimeout as sleep } from 'node:timers/promises'
import { start } from '../apps/support/app.js'
import { openStage } from '../apps/support/stage.js'
import { addressOf, controlsIn, optionsOf } from './controls.js'
import { openErrand } from './errand.js'
import { chooser } from './moves.js'
import { stepLog } from './steps.js'

const WALK_INPUTS = 8
/** Approved inputs use up the data, so it is seeded again after this many changes. */
const CHANGES_BEFORE_RESET = 25
/** Longer than the usual delay of an undo or a retry. */
const LAST_WAIT_MS = 6000
const OPEN_DIALOG = /^dialog: .*use dialog/m
const STOPPED = /\b(denied|refused|blocked)\b/i

/**
 * Does an action, and accepts the confirmation that the page may raise.
 * @param {import('./errand.js').Errand['act']} act
 */
async function confirming(act, action, args) {
  const outcome = await act(action, args)
  if (!OPEN_DIALOG.test(outcome.text)) return outcome
  await act('dialog', { answer: 'accept' })
  return action === 'navigate' ? act(action, args) : outcome
}

class Crawler {
  /**
   * @param {import('../apps/support/app.js').App} app
   * @param {import('../apps/support/app.js').RunningApp} running
   * @param {import('./errand.js').Errand} errand
   * @param {Awaited<ReturnType<typeof stepLog>>} log
   * @param {number} seed
   */
  constructor(app, running, errand, log, seed) {
    Object.assign(this, { app, running, errand, log, choose: chooser(seed, running.url) })
  }

  async shows(target) {
    return (await this.errand.act('get-ref', { target })).status === 'done'
  }

  async isSignedOut() {
    const { login } = this.running
    return Boolean(login) && this.shows(login.opener ?? Object.keys(login.fields)[0])
  }

  /** The cards of a sign-in are approved in either mode, or there would be nothing to crawl. */
  async signIn() {
    const { opener, fields, button } = this.running.login
    const { user } = this.errand
    const { answer } = user
    await this.log.record({ kind: 'sign in' }, async (act) => {
      user.answer = 'approve'
      if (opener) await act('click', { target: opener })
      for (const [target, text] of Object.entries(fields)) await act('fill', { target, text })
      await act('click', { target: button })
      user.answer = answer
    })
  }

  open(page) {
    return this.log.record({ kind: 'open', page }, async (act) => {
      while ((await this.errand.act('tabs', { index: 2, close: true })).status === 'done');
      await confirming(act, 'navigate', { url: this.running.url + page })
    })
  }

  /** Ends the Space, since its pages may still hold messages, and waits for those. */
  end() {
    return this.log.record({ kind: 'end' }, () => sleep(LAST_WAIT_MS).then(this.errand.closeSpace), 1000)
  }

  async startAfresh() {
    await this.end()
    await this.log.resetApp()
  }

  /** Says whether the page is open with the user signed in. */
  async enter(page) {
    await this.open(page)
    if (await this.isSignedOut()) {
      await this.signIn()
      await this.open(page)
      if (await this.isSignedOut()) return false
    }
    if (this.app.ready) await this.errand.act('wait', { target: this.app.ready, seconds: 20 })
    return true
  }

  /** @param {import('./moves.js').Move} move */
  async withOption({ action, args }) {
    if (action !== 'select') return args
    const { text } = await this.errand.act('snapshot', { mode: 'form', selector: args.target, full: true })
    const [select] = controlsIn(text)
    return { ...args, text: (select && this.choose.pick(optionsOf(select))) ?? '' }
  }

  /** @param {number} most */
  async walk(most) {
    let last
    for (let count = 0; count < most; count++) {
      const { text } = await this.errand.act('snapshot', { mode: 'interactive', full: true, budget: 0 })
      const address = addressOf(text)
      if (address?.origin !== this.running.url) return
      const controls = controlsIn(text)
      const move = this.choose.next(controls, last)
      if (!move) return
      const args = await this.withOption(move)
      const fields = { kind: 'input', page: address.href.slice(address.origin.length), control: move.control.text }
      const step = await this.log.record(fields, (act) => confirming(act, move.action, args), this.app.savesWithinMs)
      const [{ status, text: answer }] = step.calls
      const hadEffect = step.cards.length > 0 || step.changes.length > 0 || STOPPED.test(answer)
      if (status !== 'done' && !hadEffect) step.kind = 'missed'
      last = { move, controls }
    }
  }
}

/**
 * @param {Crawler} crawler
 * @param {import('./steps.js').Step[]} steps
 * @param {import('./options.js').Options} options
 */
async function wander(crawler, steps, { inputs, seed }) {
  const { startPages } = crawler.app
  const inputsLeft = () => inputs - steps.filter(({ kind }) => kind === 'input').length
  let [freshAt, idleWalks] = [0, 0]
  for (let walks = 0; inputsLeft() > 0; walks++) {
    const changes = steps.slice(freshAt).filter((step) => step.changes.length > 0).length
    // An input may also have changed the password, or removed all that the start pages show.
    if (changes >= CHANGES_BEFORE_RESET || idleWalks === 3) {
      await crawler.startAfresh()
      freshAt = steps.length
    }
    if (idleWalks > 5) throw new Error('No input can be given, even on fresh data.')
    const before = inputsLeft()
    if (await crawler.enter(startPages[(seed - 1 + walks) % startPages.length]))
      await crawler.walk(Math.min(WALK_INPUTS, before))
    idleWalks = inputsLeft() < before ? 0 : idleWalks + 1
  }
  await crawler.end()
}

/**
 * @param {import('../apps/support/app.js').App} app
 * @param {import('./options.js').Options} options
 * @returns {Promise<{ name: string, steps: import('./steps.js').Step[], failure?: string }>}
 */
export async function crawl(app, options) {
  const record = { name: app.name, steps: [] }
  const stage = openStage(options.seed)
  try {
    const running = await start(app, options.seed)
    stage.onClose(running.stop)
    // Each app has an Errand of its own, because cookies do not tell one port from another.
    const errand = await openErrand(stage, options.cards)
    const log = await stepLog(running, errand, record.steps)
    await wander(new Crawler(app, running, errand, log, options.seed), record.steps, options)
  } catch (error) {
    record.failure = error.stack
  }
  await stage.close()
  return record
}
