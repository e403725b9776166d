import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import { join } from 'node:path'
import { checkScreen } from '../support/accessibility.ts'
import { browsing } from '../support/browsing.ts'
import { expect, openWindow, storedBytes, test, type ErrandWindow } from '../support/window.ts'

/** The Dock's Quit arrives as this does. */
const quit = (win: ErrandWindow) => win.app.evaluate(({ app }) => void setImmediate(() => app.quit()))

async function kill(win: ErrandWindow) {
  win.app.process().kill('SIGKILL')
  await win.app.waitForEvent('close')
}

test('staying on one page loses nothing in the others, and sleep loses nothing either', async ({ errand, site }) => {
  const win = await openWindow(errand)
  const { open, row, tabs, question, fromMenuOf, window, awake, passMinutes, shownUrl } = await browsing(win)
  const framed = site.page('<script>record(`frame ${sessionStorage.step}`); sessionStorage.step = 2</script>', {
    host: 'localhost',
  })
  const basket = site.page(`<title>Basket</title><iframe src="${framed}"></iframe>
    <script>record('basket ' + sessionStorage.item); sessionStorage.item = 'lamp'</script>`)
  const checkout = site.route('/checkout', ({ method }, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(method === 'POST' ? '<title>Order placed</title>' : '<form method=post><button>Order</button></form>'),
  )
  const booking = site.page(
    `<button onclick="fetch('', { method: 'POST' }).then(() => document.title = 'Booked')">Book</button>`,
  )
  const warning = (handler: string) => site.page(`<script>${handler}</script>`, { host: 'localhost' })
  const note = site.page('<title>Note</title><textarea></textarea>')
  const editor = site.page('<title>Editor</title><script>onbeforeunload = () => "Unsaved"</script>')
  const sheet = site.page(
    `<title>Sheet</title><iframe src="${warning('addEventListener("beforeunload", (event) => event.preventDefault())')}"></iframe>`,
  )
  await open(basket)
  await (await open(checkout)).getByRole('button').click()
  await expect(row('Order placed')).toBeVisible()
  await (await open(booking)).getByRole('button').click()
  await expect(row('Booked')).toBeVisible()
  const text = (await open(note)).getByRole('textbox')
  await text.fill('Dear Ada')
  const warners = [editor, sheet]
  for (const url of warners) await open(url)
  const all = (await awake()).toSorted()

  for (const leave of [
    () => quit(win),
    () => window.evaluate((own) => own.close()),
    () => fromMenuOf('Basket', 'Close other tabs'),
    () => fromMenuOf('Personal', 'Close and archive'),
  ]) {
    await leave()
    await expect(row('Editor')).toHaveAttribute('aria-current', /page|true/)
    await question.getByRole('button', { name: 'Leave' }).click()
    await expect(row('Sheet')).toHaveAttribute('aria-current', /page|true/)
    await question.getByRole('button', { name: 'Stay' }).click()
    await expect(question).toBeHidden()
    expect((await awake()).toSorted()).toEqual(all)
  }

  await passMinutes(31)
  await win.ui.evaluate(() => globalThis.window.errand.call('newSpace', { signedOut: true }))
  await expect.poll(awake).not.toContain(basket)
  await row('Personal').click()
  await row('Basket').click()
  await expect.poll(() => site.records().slice(2)).toEqual(['basket lamp', 'frame 2'])
  expect((await awake()).toSorted()).toEqual(all)

  await fromMenuOf('Note', 'Move to Space', 'Signed out')
  await expect(question).toContainText('What you typed')
  await checkScreen(win, 'move-to-profile')
  await win.button('Stay').click()
  await expect.poll(shownUrl).toBe(note)
  await expect(text).toHaveValue('Dear Ada')
  await fromMenuOf('Note', 'Move to Space', 'Signed out')
  await win.button('Leave').click()
  await expect(tabs).toHaveCount(5)

  // Being told to end asks nothing, since nobody may be there.
  win.app.process().kill('SIGTERM')
  await win.app.waitForEvent('close')
  expect(existsSync(join(errand.home, 'errand.db-wal'))).toBe(false)
})

test('sign-ins outlast a kill and a restart, and downloads are whole or absent', async ({ errand, site }) => {
  const cookies: (string | undefined)[] = []
  const account = site.route('/account', ({ headers, url }, response) => {
    cookies.push(headers.cookie?.split('; ').toSorted().join())
    const given = new URL(url!, account).searchParams.getAll('set')
    response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': given }).end('<title>Account</title>')
  })
  const responses: ServerResponse[] = []
  const name = `${'Quarterly report '.repeat(5)}backup`
  const file = site.route('/file', (_, response) => {
    responses.push(response)
    response.writeHead(200, { 'content-disposition': `attachment; filename="${name}.tar.gz"`, 'content-length': 8000 })
    response.write('x'.repeat(4000))
  })
  const folder = join(errand.folder, 'Chosen')
  mkdirSync(folder)

  let win = await openWindow(errand)
  let page = await (await browsing(win)).open(account)
  const setCookies = (...all: string[]) =>
    page.evaluate(
      (query) => fetch(`?${query}`).then(() => {}),
      String(new URLSearchParams(all.map((each) => ['set', each]))),
    )
  const download = async () => {
    const before = responses.length
    await page.evaluate((url) => Object.assign(document.createElement('a'), { href: url }).click(), file)
    await expect.poll(() => responses.length).toBe(before + 1)
  }
  await win.chooseFile(folder)
  await win.openSettings('General')
  await win.button('Change the download folder').click()
  await expect(win.region('Downloads')).toContainText(folder)
  await win.picture('download-folder')
  await download()
  await expect.poll(() => readdirSync(folder)).toEqual([`${name}.tar.gz.part`])
  await setCookies('brief=wallaby; HttpOnly', 'lasting=possum; Max-Age=999', 'gone=1', 'split=1; Secure; Partitioned')
  await page.evaluate(() => void (localStorage.token = 'echidna'))
  for (const value of ['wallaby', 'possum', 'echidna'])
    await expect.poll(() => storedBytes(errand).includes(value)).toBe(true)
  expect(readFileSync(join(errand.home, 'errand.db-wal'), 'latin1')).not.toContain('wallaby')
  await kill(win)

  win = await openWindow(errand)
  page = await win.tab(account)
  expect(cookies.at(-1)).toBe('brief=wallaby,gone=1,lasting=possum')
  expect(await page.evaluate(() => [localStorage.token, document.cookie.includes('brief')])).toEqual(['echidna', false])
  await expect.poll(() => readdirSync(folder)).toEqual([])
  await win.button('Downloads').click()
  await expect(win.region('Downloads')).toContainText('Broke off, not saved')
  await checkScreen(win, 'download-broke-off')
  await win.button(`Retry ${name}.tar.gz`).click()
  await expect.poll(() => responses.length).toBe(2)
  await download()
  await expect(win.region('Downloads').getByRole('progressbar')).toHaveCount(2)

  await quit(win)
  await expect(win.ui.getByRole('dialog')).toContainText('2 downloads have not finished')
  await checkScreen(win, 'quit-while-downloading')
  await win.button('Keep downloading').click()
  for (const response of responses.slice(1)) response.end('x'.repeat(4000))
  const whole = [`${name} (1).tar.gz`, `${name}.tar.gz`]
  await expect.poll(() => readdirSync(folder).toSorted()).toEqual(whole)
  expect(readFileSync(join(folder, whole[1]!))).toHaveLength(8000)

  // While the chosen folder is gone, the usual one stands in.
  rmSync(folder, { recursive: true })
  await download()
  await expect.poll(() => existsSync(join(errand.home, 'downloads', `${name}.tar.gz.part`))).toBe(true)
  await setCookies('gone=; Max-Age=0', 'brief=quoll')
  await quit(win)
  await Promise.all([
    win.app.waitForEvent('close'),
    win
      .button('Quit anyway')
      .click()
      .catch(() => {}),
  ])
  expect(readdirSync(join(errand.home, 'downloads'))).toEqual([])

  await errand.cli(['navigate', account])
  expect(cookies.at(-1)).toBe('brief=quoll,lasting=possum')
})

test('clearing reaches what the history has forgotten, and spares what is older', async ({ errand, site }) => {
  const win = await openWindow(errand)
  const { open, passMinutes, shownUrl } = await browsing(win)
  const storing = `<script type=module>
    const found = [document.cookie, localStorage.length, (await indexedDB.databases()).length, (await caches.keys()).length]
    document.cookie = 'id=1'; localStorage.kept = 1
    await new Promise((resolve) => indexedDB.open('kept').onsuccess = ({ target }) => resolve(target.result.close()))
    await caches.open('kept')
    record(found.join())</script>`
  const [EMPTY, FULL] = [',0,0,0', 'id=1,1,1,1']
  const old = site.page(storing, { host: 'old.localhost' })
  const recent = site.page(storing, { host: 'app.one.localhost', path: '/bandicoot' })
  const framing = site.page(`<iframe src="${site.page(storing, { host: 'two.localhost' })}"></iframe>`, {
    host: 'one.localhost',
  })
  const blank = site.page('<title>Blank</title>')
  async function visit(...urls: string[]) {
    const before = site.records().length
    for (const [index, url] of urls.entries()) {
      await win.browseTo(url)
      await expect.poll(() => site.records().length).toBe(before + index + 1)
    }
    await win.browseTo(blank)
    await expect.poll(shownUrl).toBe(blank)
    return site.records().slice(before)
  }
  const clear = (what: ('history' | 'siteData' | 'cache')[], extent: { since?: number; site?: string }) =>
    win.ui.evaluate((input) => window.errand.call('clearData', input), { what, ...extent })
  const backHistory = () =>
    win.app.evaluate(({ webContents }) =>
      webContents
        .getAllWebContents()
        .flatMap(({ navigationHistory }) => navigationHistory.getAllEntries().map(({ url }) => url))
        .filter((url) => url.startsWith('http')),
    )

  await open(blank)
  await visit(old)
  await passMinutes(120)
  const since = Date.now() + 3600_000
  await visit(recent)
  await clear(['history', 'cache'], { since })
  expect(await backHistory()).toEqual([blank, old, blank, blank])
  await expect.poll(() => storedBytes(errand).includes('bandicoot')).toBe(false)
  await clear(['siteData'], { since })
  expect(await visit(recent, old, framing)).toEqual([EMPTY, FULL, EMPTY])

  await clear(['history'], {})
  await clear(['siteData'], { site: 'one.localhost' })
  expect(await visit(recent, old, framing)).toEqual([EMPTY, FULL, EMPTY])
  await clear(['siteData'], {})
  await win.app.close()

  // The copies of session cookies went with them.
  await errand.cli(['navigate', old])
  await expect.poll(() => site.records().slice(8)).toEqual([EMPTY])
})
