import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/window.ts'

async function saveRoutine(errand, steps) {
  writeFileSync(join(errand.folder, 'steps.txt'), steps)
  await errand.cli(['routine', 'save', 'Stock', '--steps', 'steps.txt'])
}

test('with a schedule on, closing the window ends its pages and leaves Errand running', async ({ win, site }) => {
  await win.button('Skip for now').click()
  await saveRoutine(win.errand, `Open ${site.page('<p>In stock: 4</p>')}\nRead "In stock: …"`)
  await win.errand.cli(['routine', 'schedule', 'Stock', 'daily', '03:00'])
  const call = site.page('<title>Call</title><script>record("joined")</script>')
  await win.browseTo(call)
  const page = await win.tab(call)
  const window = await win.app.browserWindow(win.ui)

  await window.evaluate((own) => own.close())
  await expect.poll(() => window.evaluate((own) => own.isVisible())).toBe(false)
  await expect.poll(() => page.isClosed()).toBe(true)
  expect((await win.errand.cli(['routine', 'run', 'Stock'])).stdout).toContain('In stock: 4')
  expect(site.records()).toEqual(['joined'])

  await win.app.evaluate(({ app }) => void app.emit('activate', {}, false))
  await expect.poll(site.records).toEqual(['joined', 'joined'])
  expect(await window.evaluate((own) => own.isVisible())).toBe(true)
})

test('the computer is kept awake while a task runs, and not while it waits for the user', async ({ win }) => {
  const isKeptAwake = () =>
    win.app.evaluate(({ powerSaveBlocker }) => globalThis.blockers.some((id) => powerSaveBlocker.isStarted(id)))
  await win.app.evaluate(({ powerSaveBlocker }) => {
    const start = powerSaveBlocker.start.bind(powerSaveBlocker)
    globalThis.blockers = []
    powerSaveBlocker.start = (kind) => globalThis.blockers[globalThis.blockers.push(start(kind)) - 1]
  })
  await win.button("Export yesterday's orders Routine").click()
  await expect.poll(isKeptAwake, { intervals: [10] }).toBe(true)
  await expect(win.button('Approve')).toBeVisible()
  expect(await isKeptAwake()).toBe(false)
  await win.button('Approve').click()
  await expect(win.status).toHaveText('Done')
  expect(await win.app.evaluate(() => globalThis.blockers.length)).toBeGreaterThan(1)
  expect(await isKeptAwake()).toBe(false)
})
