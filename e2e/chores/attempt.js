// Shows each of an app's chores once, puts its data back, and replays each with the other values.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { start } from '../apps/support/app.js'
import { openStage } from '../apps/support/stage.js'
import { openErrand } from './errand.js'
import { outcomeOf } from './judge.js'
import { untilQuiet, userAt } from './user.js'

/**
 * @typedef {object} Attempt
 * @property {string} app
 * @property {string} chore
 * @property {'right' | 'stopped' | 'not offered' | 'wrong in silence' | 'not shown' | 'shown'} verdict
 * @property {string} [said]
 */

/** The values of the demonstration (0) or of the replay (1). A file's name becomes a file. */
function valuesOf({ values }, turn, folder) {
  const chosen = Object.fromEntries(Object.entries(values).map(([name, both]) => [name, both[turn]]))
  if (chosen.file) fs.writeFileSync((chosen.file = path.join(folder, chosen.file)), 'Some words')
  return chosen
}

/** What a user would enter in the Run dialog: the new value wherever the routine offers an old one. */
function replacing(offered, shown, wanted) {
  const given = {}
  const missing = Object.keys(shown).filter((key) => {
    const names = Object.keys(offered).filter((name) => offered[name] === shown[key])
    for (const name of names) given[name] = wanted[key]
    return names.length === 0
  })
  return { given, missing }
}

class Session {
  /**
   * @param {import('../apps/support/app.js').App} app
   * @param {import('../apps/support/app.js').RunningApp} running
   * @param {import('./errand.js').Errand} errand
   * @param {string} folder
   */
  constructor(app, running, errand, folder) {
    Object.assign(this, { app, running, errand, folder })
  }

  async visit(address, isRecorded, use) {
    const { errand, running } = this
    const page = await errand.open(running.url + address)
    page.setDefaultTimeout(20_000)
    const user = userAt(page, errand.win, running, isRecorded)
    try {
      await user.look()
      return await use(user)
    } finally {
      await page.close()
    }
  }

  async signIn() {
    const { login } = this.running
    if (!login) return
    await this.visit(login.path, false, async (user) => {
      for (const [field, text] of Object.entries(login.fields)) await user.page.fill(field, text)
      await user.click(login.button)
    })
  }

  async state() {
    await sleep(this.app.savesWithinMs ?? 0)
    await untilQuiet(this.running)
    return (await this.running.state()).lasting
  }

  /** The chore's own check must pass here too, which shows that the script and the check are sound. */
  show(chore, isRecorded) {
    const { call, win } = this.errand
    const values = valuesOf(chore, 0, this.folder)
    return this.visit(chore.start, isRecorded, async (user) => {
      const before = await this.state()
      try {
        if (isRecorded) await call('startRecording')
        await user.look()
        await chore.show(user, values)
        const outcome = outcomeOf(before, await this.state())
        if (!chore.isRight(outcome, values)) return { verdict: 'not shown', changes: outcome.changes }
        return { verdict: 'shown', kinds: outcome.kinds, routine: isRecorded && (await call('finishRecording')) }
      } catch (error) {
        await win.picture(`${this.app.name} ${chore.name}`)
        return { verdict: 'not shown', said: error.message }
      } finally {
        await call('cancelRecording')
      }
    })
  }

  async replay(chore, { routine, kinds }) {
    const [shown, wanted] = [0, 1].map((turn) => valuesOf(chore, turn, this.folder))
    const { given, missing } = replacing(routine.values, shown, wanted)
    if (missing.length > 0) return { verdict: 'not offered', said: `It has no parameter for: ${missing.join(', ')}` }
    const before = await this.state()
    const task = await this.errand
      .run({ ...routine, name: chore.name }, given)
      .catch((error) => ({ result: { answer: error.message } }))
    const said = task.result.answer
    const outcome = outcomeOf(before, await this.state(), said)
    const isRight = chore.isRight(outcome, wanted) && outcome.kinds.every((kind) => kinds.includes(kind))
    const verdict = task.status === 'done' ? (isRight ? 'right' : 'wrong in silence') : 'stopped'
    if (verdict !== 'right') await this.errand.win.picture(`${this.app.name} ${chore.name}`)
    if (task.spaceId) await this.errand.call('closeSpace', { spaceId: task.spaceId })
    return { verdict, said, changes: outcome.changes, steps: task.steps, modelCalls: task.usage?.modelCalls }
  }
}

/**
 * @param {import('../apps/support/app.js').App} app
 * @param {import('./judge.js').Chore[]} chores
 * @param {boolean} isRecorded Without it, the chores are only done.
 * @returns {AsyncGenerator<Attempt>}
 */
export async function* attempts(app, chores, isRecorded) {
  const stage = openStage(1)
  try {
    const running = await start(app)
    stage.onClose(running.stop)
    const session = new Session(app, running, await openErrand(stage), stage.folder)
    await session.signIn()
    const shown = []
    for (const chore of chores) shown.push(await session.show(chore, isRecorded))
    if (isRecorded) await running.reset().then(() => session.signIn())
    for (const [index, chore] of chores.entries()) {
      const replayed = shown[index].routine && (await session.replay(chore, shown[index]))
      yield { app: app.name, chore: chore.name, ...shown[index], ...replayed }
    }
  } finally {
    await stage.close()
  }
}
