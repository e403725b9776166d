import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { DEFAULT_TASK_SETTINGS } from '../../src/shared/tasks/settings.ts'
import { megabytesOf, withDescendants } from '../bench/memory.js'
import { commands } from '../support/commands.ts'
import { expect, openWindow } from '../support/window.ts'
import { letterIn, startLetters, test } from './fixtures.ts'

const AT_ONCE = 8

test('many tasks at once, with crashing tabs and a failing model, lose and leak nothing', async ({
  errand,
  site,
  isLong,
}) => {
  test.slow()
  const [rounds, perRound] = isLong ? [5, 40] : [1, 12]
  const troubled = new Set<number>()
  const { modelChoice, trust, taskFor, timesSent } = await startLetters(site, async ({ last, all }) => {
    const letter = letterIn(all)
    if (!last.includes('[button] "Send"') || troubled.has(letter)) return
    troubled.add(letter)
    if (letter % 7 === 3) throw new Error('The model is out of order.')
    if (letter % 9 !== 5) return
    await win.app.evaluate(({ webContents }, end) => {
      const tab = webContents.getAllWebContents().find((each) => each.getURL().endsWith(end))!
      process.kill(tab.getOSProcessId(), 'SIGKILL')
    }, `?${letter}`)
  })
  const win = await openWindow(errand, {}, [trust])
  const { call, start, until } = commands(win)
  await call('chooseModel', modelChoice)
  await call('finishWelcome')
  await call('changeTaskSettings', { ...DEFAULT_TASK_SETTINGS, atOnce: AT_ONCE })
  const pid = await win.app.evaluate(() => process.pid)
  const footprints = []

  for (let round = 0; round < rounds; round++) {
    const letters = Array.from({ length: perRound }, (_, index) => round * perRound + index)
    const ids = await Promise.all(letters.map((letter) => start(taskFor(letter))))
    for (const taskId of ids) {
      if ((await until(taskId, 'done|failed')).status === 'failed') await call('resumeTask', { taskId })
      await until(taskId, 'done')
    }
    expect(letters.map(timesSent)).toEqual(letters.map(() => 1))
    if (!isLong) continue
    await sleep(10_000)
    const pages = await win.app.evaluate(({ webContents }) => webContents.getAllWebContents().length)
    const main = await win.app.evaluate(() => {
      process.getBuiltinModule('v8').setFlagsFromString('--expose-gc')
      process.getBuiltinModule('vm').runInNewContext('gc')()
      return Math.round(process.memoryUsage().heapUsed / 1e6)
    })
    footprints.push({
      megabytes: Math.round(megabytesOf(pid)),
      mainHeap: main,
      processes: withDescendants(pid).length,
      pages,
    })
  }
  const processes = withDescendants(pid)
  await win.app.close()
  const isAlive = (each: number) =>
    existsSync(`/proc/${each}`) && !readFileSync(`/proc/${each}/stat`, 'utf8').includes(') Z')
  await expect.poll(() => processes.filter(isAlive)).toEqual([])
  // Uncaught errors, and Node's warnings of listeners that pile up, would be there.
  const log = join(errand.home, 'errand.log')
  expect(existsSync(log) ? readFileSync(log, 'utf8') : '').toBe('')

  if (!isLong) return
  console.table(footprints)
  const [warm, last] = [footprints[1]!, footprints.at(-1)!]
  expect(last.mainHeap).toBeLessThan(warm.mainHeap * 1.15)
  expect(last.pages).toBeLessThanOrEqual(warm.pages)
  expect(last.processes).toBeLessThanOrEqual(warm.processes)
  expect(last.megabytes).toBeLessThan(warm.megabytes * 1.15)
})
