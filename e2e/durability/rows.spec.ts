import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { megabytesOf } from '../bench/memory.js'
import { commands } from '../support/commands.ts'
import { answerWith, invoiceSite } from '../support/routine-sites.ts'
import type { Site } from '../support/site.ts'
import { expect, openWindow, type ErrandWindow } from '../support/window.ts'
import { test } from './fixtures.ts'

// About as long as a row takes, so that kills fall before, inside and after each of its steps.
const LATEST_KILL_MS = 600

interface Job {
  /** What the server was told to do. */
  posted: string[]
  start(win: ErrandWindow): Promise<string>
}

const JOBS: Record<string, (site: Site, rows: number) => Job> = {
  'a CSV file'(site, rows) {
    const posted: string[] = []
    const url = site.page(
      '<form method=post action=/join><label>Name <input name=n></label><button>Send</button></form>',
    )
    answerWith(site, '/join', (_, body) => `<p>Member number: ${body && posted.push(body)}`)
    async function start(win: ErrandWindow): Promise<string> {
      const path = join(win.errand.folder, 'names.csv')
      writeFileSync(path, ['name', ...Array.from({ length: rows }, (_, at) => `Guest ${at}`)].join('\n'))
      const steps = `Open ${url}\nType "{name}" into "Name"\nClick "Send"\nRead "Member number: …"`
      const { id } = await commands(win).call('saveRoutine', { definition: { name: 'Join', steps } })
      return (await commands(win).call('runRoutineSheet', { routineId: id, path, again: false })).taskId
    }
    return { posted, start }
  },
  'a loop'(site, rows) {
    const { url, posted } = invoiceSite(site, rows, Math.ceil(rows / 20) + 2)
    return { posted, start: (win) => commands(win).start(`Open ${url}\nFor each row:\n  Click "Remind" in that row`) }
  },
}

/** Waits for that many changes, or for the end. It says yes when asked whether to go on after a doubtful row. */
async function runUntil(win: ErrandWindow, taskId: string, isFarEnough: () => boolean): Promise<void> {
  const { call } = commands(win)
  for (let polls = 0; !isFarEnough(); polls++) {
    await sleep(20)
    if (polls % 10 > 0) continue
    const { tasks, pauses } = await call('getState')
    for (const { id } of pauses) await call('reply', { pauseId: id, text: 'yes' })
    if (!/running|needs_user/.test(tasks.find(({ id }) => id === taskId).status)) return
  }
}

async function footprint({ app }: ErrandWindow) {
  const { pid, heap } = await app.evaluate(() => {
    process.getBuiltinModule('v8').setFlagsFromString('--expose-gc')
    process.getBuiltinModule('vm').runInNewContext('gc')()
    return { pid: process.pid, heap: process.memoryUsage().heapUsed }
  })
  return { megabytes: Math.round(megabytesOf(pid)), mainHeap: Math.round(heap / 1e6) }
}

for (const [name, jobOn] of Object.entries(JOBS)) {
  test(`a run over ${name} that is quit or killed shows its rows, and repeats none`, async ({
    errand,
    site,
    isLong,
  }) => {
    test.slow()
    const [rows, ends] = isLong ? [1000, 40] : [9, 2]
    const job = jobOn(site, rows)
    const open = () => openWindow(errand, {}, [`--trust=${site.url('')}`])
    let win = await open()
    await commands(win).call('finishWelcome')
    const taskId = await job.start(win)
    for (const [turn, moment] of fc.sample(fc.noBias(fc.nat(LATEST_KILL_MS)), { seed: 7, numRuns: ends }).entries()) {
      await runUntil(win, taskId, () => job.posted.length >= 2 + (turn * (rows - 7)) / ends)
      await sleep(isLong ? moment : moment / 4)
      if (turn === 0) await win.app.close()
      else {
        process.kill(await win.app.evaluate(() => process.pid), 'SIGKILL')
        await once(win.app.process(), 'exit')
      }
      win = await open()
      const { result } = await commands(win).task(taskId)
      expect(result.answer).toMatch(new RegExp(`^Errand closed[^]* of ${rows} rows done[^]*\\| Status \\|`))
      await commands(win).call('resumeTask', { taskId })
    }
    await runUntil(win, taskId, () => false)
    const { answer } = (await commands(win).task(taskId)).result
    const done = Number(/(\d+) of \d+ rows done/.exec(answer)![1])
    expect(job.posted).toEqual([...new Set(job.posted)])
    // Each end may leave one row in doubt, which is reported and not tried again.
    expect(done).toBeGreaterThanOrEqual(rows - ends)
    expect(done).toBeLessThanOrEqual(job.posted.length)
    if (isLong) console.log({ ends, done, sent: job.posted.length })
    await win.app.close()
  })

  test(`a run over ${name} with 1,000 rows keeps flat memory`, async ({ errand, site, isLong }) => {
    test.skip(!isLong, 'It is part of the endurance run.')
    const job = jobOn(site, 1000)
    const win = await openWindow(errand, {}, [`--trust=${site.url('')}`])
    await commands(win).call('finishWelcome')
    const [taskId, startedAt] = [await job.start(win), Date.now()]
    await win.ui
      .getByRole('button', { name: /^(Join|Open http)/ })
      .first()
      .click()
    const footprints = []
    for (const row of [200, 400, 600, 800, 995]) {
      await runUntil(win, taskId, () => job.posted.length >= row)
      footprints.push({ row, seconds: Math.round((Date.now() - startedAt) / 1000), ...(await footprint(win)) })
      console.log(footprints.at(-1))
    }
    expect((await commands(win).until(taskId, 'done')).result.answer).toContain('1000 of 1000 rows done')
    expect(footprints.at(-1)!.megabytes).toBeLessThan(footprints[0]!.megabytes * 1.15)
    await win.app.close()
  })
}
