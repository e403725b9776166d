import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import type { MenuItem } from 'electron'
import { ON_X11 } from '../../src/shared/socket/protocol.ts'
import { checkScreen } from '../support/accessibility.ts'
import { browsing } from '../support/browsing.ts'
import { commands } from '../support/commands.ts'
import { dictionaryOf } from '../support/dictionary.ts'
import { ROOT } from '../support/errand.ts'
import { ELECTRON, expect, openWindow, test } from '../support/window.ts'

function selfSigned() {
  const command = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout - -out -'
  const pem = execFileSync('openssl', command.split(' '), { stdio: 'pipe' })
  return { key: pem, cert: pem }
}

test('pages open from other applications, the bookmarks bar and the palette, and name the window', async ({
  errand,
  site,
}) => {
  const [first, second, third] = ['First', 'Second', 'Café third'].map((title) =>
    site.page(`<title>${title}</title>${title}`),
  )
  const win = await openWindow(errand, {}, [first!])
  const { window, shownUrl, choose, tabs } = await browsing(win)
  const { call } = commands(win)
  const title = () => window.evaluate((own) => own.getTitle())
  await expect.poll(title).toBe('First – Errand')

  await win.openSettings('General')
  await win.picture('general-settings')
  const again = spawn(ELECTRON, ['--no-sandbox', ON_X11, ROOT, second!, 'file:///notes.txt'], {
    env: errand.env,
    stdio: 'ignore',
  })
  await once(again, 'exit')
  await expect.poll(shownUrl).toBe(second)
  await expect(tabs).toHaveText([/First/, /Second/])

  const bar = win.ui.getByRole('navigation', { name: 'Bookmarks bar' })
  await expect(bar).toBeHidden()
  const save = async (name: string, url?: string, folderId = null) =>
    (await call('saveBookmark', { title: name, url: url ?? null, folderId })).id
  const imported = await save('Bookmarks bar')
  await save('Start', first, imported)
  await save('Café third', third, await save('Inner', undefined, await save('Work')))
  await expect(bar.getByRole('button')).toHaveText(['Start', 'Work', ''])
  await checkScreen(win, 'bookmarks-bar')
  await win.button('Work').click()
  await choose('Inner')
  await win.picture('bookmarks-folder')
  await choose('Café third')
  await expect.poll(title).toBe('Café third – Errand')
  await win.button('Start').click()
  await expect.poll(shownUrl).toBe(first)
  await win.menu('Show or hide the bookmarks bar')
  await expect(bar).toBeHidden()

  await win.menu('Command palette')
  await win.ui.getByRole('combobox').fill('cafe')
  await expect(win.ui.getByRole('option', { selected: true })).toContainText(/Café third.*Bookmark/)
  await win.ui.keyboard.press('Enter')
  await expect.poll(shownUrl).toBe(third)
  await win.app.close()
})

test('the user can go past a certificate warning, for that certificate only, and an agent cannot follow', async ({
  win,
}) => {
  const { shownUrl } = await browsing(win)
  const paths: string[] = []
  const server = createServer({ ...selfSigned(), keepAliveTimeout: 60_000 }, ({ url }, response) => {
    if (url !== '/favicon.ico') paths.push(url!)
    response.writeHead(200, { 'content-type': 'text/html' }).end('<title>Router</title>Router')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `https://127.0.0.1:${(server.address() as AddressInfo).port}`
  const pass = async () => {
    await win.button('Open it anyway…').click()
    await win.picture('certificate-risk')
    await win.button('Accept the risk').click()
  }
  try {
    await win.browseTo(`${origin}/own`)
    await pass()
    await expect.poll(shownUrl).toBe(`${origin}/own`)
    await expect(win.button('About this site: Not secure')).toBeVisible()
    const { code, stdout, stderr } = await win.errand.cli(['navigate', `${origin}/agent`])
    expect([code === 0, stdout + stderr]).toEqual([false, expect.stringContaining('certificate')])

    server.setSecureContext(selfSigned())
    server.closeAllConnections()
    await win.browseTo(`${origin}/other`)
    await expect(win.button('Open it anyway…')).toBeVisible()
    expect(paths).toEqual(['/own'])
    await pass()
    await expect.poll(shownUrl).toBe(`${origin}/other`)
    await win.button('About this site: Not secure').click()
    await win.button('Stop accepting this certificate').click()
    await expect(win.button('Open it anyway…')).toBeVisible()
    expect(paths).toEqual(['/own', '/other'])
  } finally {
    server.closeAllConnections()
    server.close()
  }
})

test('spell check fetches its dictionary only once it is switched on, and corrects a word', async ({
  errand,
  site,
}) => {
  test.skip(process.platform === 'darwin', 'macOS has a checker of its own.')
  const asked: string[] = []
  const mirror = site.route('/dictionary', ({ url }, response) => {
    asked.push(url!)
    response.end(dictionaryOf('errand'))
  })
  const netLog = join(errand.folder, 'net.json')
  const offline = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'
  const win = await openWindow(errand, { ERRAND_DICTIONARY_URL: `${mirror}?` }, [offline, `--log-net-log=${netLog}`])
  const { open } = await browsing(win)
  const field = (await open(site.page('<textarea></textarea>'))).locator('textarea')
  await field.pressSequentially('erand ')
  await win.openSettings('General')
  expect(asked).toEqual([])
  await win.ui.getByRole('switch', { name: 'Check spelling in pages' }).click()
  await expect.poll(() => asked).toEqual([expect.stringMatching(/\.bdic$/)])
  await win.picture('spelling')
  await win.ui.keyboard.press('Escape')

  await win.app.evaluate(({ Menu }) => {
    Menu.prototype.popup = function (this: { items: MenuItem[] }) {
      this.items.find(({ label }) => label === 'errand')?.click()
    }
  })
  await expect(async () => {
    await field.clear()
    await field.pressSequentially('erand ', { delay: 50 })
    await field.click({ button: 'right', position: { x: 15, y: 8 } })
    await expect(field).toHaveValue('errand ', { timeout: 1000 })
  }).toPass({ timeout: 30_000 })
  await win.app.close()
  const { events } = JSON.parse(readFileSync(netLog, 'utf8'))
  const urls = events.map(({ params }) => params?.url ?? '').filter((url: string) => url.startsWith('http'))
  expect(urls.filter((url: string) => !url.startsWith(site.url('')))).toEqual([])
})
