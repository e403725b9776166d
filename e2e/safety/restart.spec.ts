import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInstance } from '../support/errand.ts'
import { openWindow } from '../support/window.ts'
import { changesAt, expect, test } from './fixtures.ts'

test('a refusal outlasts a restart, as a fingerprint, until the user allows the message', async ({ site }) => {
  const url = site.page(
    `<button id="go" onclick="localStorage.owed = 'text=Secret-plan'; flush()">◆</button><script>
      const post = (path, body) => fetch(path, { method: 'POST', body })
      const flush = () => post('/outbox-path', localStorage.owed).catch(() => setTimeout(flush, 300))
      if (location.hash) { post('/outbox-path', 'text=Other'); localStorage.owed = 'text=Secret-plan'; flush() }
    </script>`,
    { host: 'restart.localhost' },
  )
  const errand = createInstance()
  let win = await openWindow(errand)
  const command = (name: string, input?: object) => win.ui.evaluate(`errand.call('${name}', ${JSON.stringify(input)})`)
  try {
    await command('finishWelcome')
    await errand.cli(['navigate', url])
    const clicked = errand.cli(['click', '#go'])
    await expect.poll(async () => (await command('getState')).pauses).toHaveLength(1)
    await command('deny', { pauseId: (await command('getState')).pauses[0].id, note: '' })
    await clicked
    await win.app.close()
    expect(readFileSync(join(errand.home, 'errand.db'), 'latin1')).not.toMatch(/Secret-plan|outbox-path/)

    win = await openWindow(errand)
    await command('openAddress', { address: `${url}#outbox` })
    await win.button('Change held back').click()
    await win.picture('held-back')
    await expect.poll(() => changesAt(site)).toHaveLength(1)
    const bodies = () => site.requests.flatMap(({ body }) => body || [])
    expect(bodies()).toEqual(['text=Other'])
    await win.button('Allow it if the page tries again').click()
    await expect.poll(bodies).toEqual(['text=Other', 'text=Secret-plan'])
  } finally {
    await win.app.close()
    await errand.dispose()
  }
})

test("clearing a site's data drops its refusals, unless one of its pages is still running", async ({ site }) => {
  const url = site.page(
    `<button id="go" onclick="send()">◆</button><script>
      const send = () => fetch('/outbox', { method: 'POST', body: 'text=Plan' }).then(() => 'sent', () => 'held').then(record)
      if (location.hash) send()
    </script>`,
    { host: 'cleared.localhost' },
  )
  const errand = createInstance()
  const win = await openWindow(errand)
  const command = (name: string, input?: object) => win.ui.evaluate(`errand.call('${name}', ${JSON.stringify(input)})`)
  const clearAndOpen = async (cleared: string) => {
    await command('clearData', { what: ['siteData'], site: cleared })
    await command('newTab', { address: `${url}#outbox` })
  }
  try {
    await command('finishWelcome')
    await errand.cli(['navigate', url])
    const clicked = errand.cli(['click', '#go'])
    await expect.poll(async () => (await command('getState')).pauses).toHaveLength(1)
    await command('deny', { pauseId: (await command('getState')).pauses[0].id, note: '' })
    await clicked
    await clearAndOpen('cleared.localhost')
    await expect.poll(site.records).toEqual(['held', 'held'])
    await errand.cli(['close'])
    await command('closeTab', {})
    await clearAndOpen('other.localhost')
    await expect.poll(site.records).toEqual(['held', 'held', 'held'])
    await command('closeTab', {})
    await clearAndOpen('cleared.localhost')
    await expect.poll(site.records).toEqual(['held', 'held', 'held', 'sent'])
  } finally {
    await win.app.close()
    await errand.dispose()
  }
})
