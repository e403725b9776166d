import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { commands } from '../support/commands.ts'
import { expect, openWindow, test } from '../support/window.ts'

test('Errand asks nothing of the network until the user switches the update check on', async ({ errand, site }) => {
  const release = { tag_name: 'v99.0.0', html_url: site.url('/releases/99') }
  const env = { ERRAND_LATEST_RELEASE: site.route('/latest', (_, response) => response.end(JSON.stringify(release))) }
  const netLog = join(errand.folder, 'net.json')
  const win = await openWindow(errand, env, [`--log-net-log=${netLog}`])
  await commands(win).call('finishWelcome')
  await win.button('Settings').click()
  await win.button('About').click()
  await win.ui.waitForTimeout(2000)
  expect(site.requests).toEqual([])

  await win.ui.getByRole('switch', { name: 'Check for updates every day' }).click()
  await expect(win.ui.getByRole('link', { name: 'Get Errand 99.0.0' })).toBeVisible()
  await win.picture('update')
  await win.app.close()
  // The one request proves that the log would have shown others.
  const { events } = JSON.parse(readFileSync(netLog, 'utf8'))
  const urls = events.map(({ params }) => params?.url ?? '').filter((url: string) => /^(http|ws)/.test(url))
  expect([...new Set(urls)]).toEqual([env.ERRAND_LATEST_RELEASE])
})

test('the log rotates, and keeps only the host of an address', async ({ win }) => {
  await win.app.evaluate(() => {
    const error = new Error('No answer from https://me:hunter22@shop.test/reset/hunter22?key=hunter22')
    for (let line = 0; line < 30; line++) console.error('x'.repeat(100_000), Object.assign(error, { key: 'hunter22' }))
  })
  const logs = ['errand.log', 'errand.old.log'].map((name) => join(win.errand.home, name))
  for (const log of logs) expect(statSync(log).size).toBeLessThan(1_200_000)
  const text = logs.map((log) => readFileSync(log, 'utf8')).join()
  expect(text).toContain('No answer from https://shop.test')
  expect(text.includes('hunter22')).toBe(false)
})
