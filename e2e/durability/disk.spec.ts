import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { commands } from '../support/commands.ts'
import { expect, openWindow } from '../support/window.ts'
import { startLetters, test } from './fixtures.ts'

test('on a full disk nothing is done unrecorded, and the task goes on once there is room', async ({ errand, site }) => {
  mkdirSync(errand.home, { recursive: true })
  const { status } = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=40m,mode=700', 'errand', errand.home])
  test.skip(status !== 0, 'Only root can mount a small disk.')
  try {
    const filler = join(errand.home, 'filler')
    let hasFilled = false
    const { modelChoice, trust, taskFor, timesSent } = await startLetters(site, async ({ last }) => {
      if (hasFilled || !last.includes('"Send"')) return
      hasFilled = true
      expect(() => writeFileSync(filler, Buffer.alloc(41e6))).toThrow('ENOSPC')
    })
    const win = await openWindow(errand, {}, [trust])
    const { call, start, until } = commands(win)
    await call('chooseModel', modelChoice)
    const taskId = await start(taskFor(1))
    expect((await until(taskId, 'failed')).result.answer).toContain('The disk is full')
    await expect(start(taskFor(2))).rejects.toThrow('The disk is full')
    expect(timesSent(1)).toBe(0)

    rmSync(filler)
    await call('resumeTask', { taskId })
    await until(taskId, 'done')
    expect(timesSent(1)).toBe(1)
    await win.app.close()
    expect(JSON.parse((await errand.cli(['tasks', '--json'])).stdout)).toMatchObject([{ id: taskId, status: 'done' }])
    await errand.cli(['quit'])
  } finally {
    spawnSync('umount', ['--lazy', errand.home])
  }
})

test('a damaged database is kept, and the user is told', async ({ errand }) => {
  mkdirSync(errand.home, { recursive: true })
  writeFileSync(join(errand.home, 'errand.db'), 'Not a database. '.repeat(100))
  const win = await openWindow(errand)
  await expect(win.ui.getByText('records were damaged')).toBeVisible()
  const kept = readdirSync(errand.home).find((name) => /damaged.*\.db$/.test(name))!
  expect(readFileSync(join(errand.home, kept), 'utf8')).toBe('Not a database. '.repeat(100))
  await win.app.close()
})
