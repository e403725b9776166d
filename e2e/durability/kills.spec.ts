import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { commands } from '../support/commands.ts'
import { ROOT } from '../support/errand.ts'
import { ELECTRON, expect, openWindow } from '../support/window.ts'
import { startLetters, test } from './fixtures.ts'

// Longer than a task or a start takes, so that kills fall before, inside and after each.
const LATEST_KILL_MS = 700

test('after a kill at any moment, history is whole, tabs return, and going on repeats nothing', async ({
  errand,
  site,
  isLong,
}) => {
  test.slow()
  const { modelChoice, trust, taskFor, timesSent } = await startLetters(site)
  const moments = fc.sample(fc.noBias(fc.nat(LATEST_KILL_MS)), { seed: 7, numRuns: isLong ? 100 : 3 })
  let win = await openWindow(errand, {}, [trust])
  await commands(win).call('chooseModel', modelChoice)
  await commands(win).call('finishWelcome')
  const tabUrl = site.page('<title>Kept</title>')
  await commands(win).call('newTab', { address: tabUrl })
  await win.tab(tabUrl)
  await win.app.close()
  win = await openWindow(errand, {}, [trust])
  const fates: Record<string, number> = {}

  for (const [letter, moment] of moments.entries()) {
    const taskId = await commands(win).start(taskFor(letter))
    await sleep(moment)
    const before = await commands(win).task(taskId)
    process.kill(await win.app.evaluate(() => process.pid), 'SIGKILL')
    await once(win.app.process(), 'exit')
    if (letter % 3 === 0) {
      const starting = spawn(ELECTRON, ['--no-sandbox', ROOT], { env: errand.env, stdio: 'ignore' })
      await Promise.all([once(starting, 'exit'), sleep(moment).then(() => starting.kill('SIGKILL'))])
    }

    win = await openWindow(errand, {}, [trust])
    const { call, task, until } = commands(win)
    const { tasks, spaces } = await call('getState')
    expect(tasks).toHaveLength(letter + 1)
    expect(spaces[0].tabs.map(({ url }) => url)).toContain(tabUrl)
    const after = await task(taskId)
    expect(after.steps.length).toBeGreaterThanOrEqual(before.steps.length)
    expect(after.steps.filter(({ action }) => action === 'click').length).toBeGreaterThanOrEqual(timesSent(letter))
    const fate = `${after.status}, ${after.steps.at(-1)?.action ?? 'no step'} ${after.steps.at(-1)?.state ?? ''}`
    fates[fate] = (fates[fate] ?? 0) + 1
    if (after.status === 'stopped') {
      await call('resumeTask', { taskId })
      await until(taskId, 'done|needs_user')
      await call('stopTask', { taskId })
    }
    expect(timesSent(letter)).toBeLessThanOrEqual(1)
  }
  await win.app.close()
  expect(readdirSync(errand.home).filter((name) => name.includes('damaged'))).toEqual([])
  if (isLong) console.log(fates)
})
