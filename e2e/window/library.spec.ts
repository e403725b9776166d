import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startKeyring } from '../support/keyring.ts'
import { expect, openWindow, storedBytes, test } from '../support/window.ts'

const BOOKMARKS = `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><p><DT><H3>Reading</H3><DL><p>
  <DT><A HREF="https://news.test/">${'כותרת ארוכה מאוד '.repeat(30)}</A><DT><A HREF="https://poems.test/">Poems</A></DL><p></DL>`

test('the address bar suggests, completes, searches, starts a task and shows the real site', async ({ win, site }) => {
  const { ui } = win
  const address = ui.getByRole('textbox', { name: 'Address', exact: true })
  const options = ui.getByRole('listbox', { name: 'Suggestions' }).getByRole('option')
  const model = await win.withModel([() => ['finish', { status: 'done', answer: 'Watered' }]])
  const ferns = site.page('<title>Growing ferns</title>', { path: '/ferns', host: 'garden.localhost' })
  await win.browseTo(ferns.replace('http://', 'htp://bank.com:hunter2@'))
  await expect(ui.getByRole('navigation', { name: 'Spaces' })).toContainText('Growing ferns')
  await expect(address).toHaveValue(ferns)
  await expect(ui.locator('.address-shown b')).toHaveText(new URL(ferns).host)
  await ui.getByRole('button', { name: /About this site/ }).click()
  await expect(ui.getByRole('dialog')).toContainText('on your computer')
  await win.picture('site-info')
  await ui.keyboard.press('Escape')

  await win.menu('New tab')
  await expect(ui.getByRole('list', { name: 'Often visited' })).toHaveText('Growing ferns')
  const requests = site.requests.length
  await address.pressSequentially('gard')
  await expect(address).toHaveValue(new URL(ferns).host)
  await expect(options).toHaveText([
    /garden.*Open/,
    /Growing ferns.*Switch to tab/,
    /Search DuckDuckGo/,
    /Run as a task/,
  ])
  await win.picture('suggestions')
  await address.press('Backspace')
  await expect(address).toHaveValue('gard')
  await expect(options.first()).toContainText('Search')
  expect(site.requests).toHaveLength(requests)
  await address.press('ArrowDown')
  await address.press('Enter')
  await expect(address).toHaveValue(ferns)

  await win.browseTo('file:///etc/hostname')
  await expect(ui.getByRole('alert')).toContainText('only web addresses')
  await win.openSettings('General')
  await ui.getByRole('combobox', { name: 'Search engine' }).selectOption('Ecosia')
  await address.fill('water the ferns')
  await expect(options.first()).toContainText('Search Ecosia')
  await win.button('Hide task panel').click()
  await address.fill('water the ferns')
  await address.press('ControlOrMeta+Enter')
  await expect(win.task).toContainText('Watered')
  expect(JSON.stringify(model.requests[0])).toContain('Growing ferns')
  expect(storedBytes(win.errand).includes('hunter2')).toBe(false)
})

test('bookmarks are starred, imported, filed, edited and exported', async ({ win, site }) => {
  const { ui, errand } = win
  await win.button('Skip for now').click()
  const url = site.page('<title>Bread recipe</title>')
  await win.browseTo(url)
  await expect(ui.getByRole('navigation', { name: 'Spaces' })).toContainText('Bread recipe')
  await win.button('Bookmark this page').click()
  await expect(ui.getByRole('textbox', { name: 'Name' })).toBeFocused()
  await win.picture('star')
  await ui.getByRole('textbox', { name: 'Name' }).fill('Rye <bread>')
  await ui.keyboard.press('Enter')
  await expect(ui.getByRole('dialog')).toBeHidden()

  const path = join(errand.folder, 'bookmarks.html')
  await win.chooseFile(path)
  await win.openSettings('Import')
  for (const [text, outcome] of [
    [BOOKMARKS.slice(0, -20), 'bookmarks.html is incomplete'],
    [BOOKMARKS, 'Imported 2 bookmarks'],
    [BOOKMARKS, '2 were already here'],
  ] as const) {
    writeFileSync(path, text)
    await win.button('Import bookmarks').click()
    await expect(win.region('Import and export')).toContainText(outcome)
  }
  await win.picture('imported')

  await win.menu('Bookmarks')
  const rows = win.region('Bookmarks').getByRole('listitem')
  await win.button('More for Rye <bread>').click()
  await ui.getByRole('menuitem', { name: 'Edit' }).click()
  await ui.getByRole('combobox', { name: 'Folder' }).selectOption('Reading')
  await win.button('Save').click()
  await expect(rows).toHaveText(['Reading'])
  await win.button('Reading').click()
  await rows.last().click({ button: 'right' })
  await win.picture('bookmarks')
  await ui.getByRole('menuitem', { name: 'Move up' }).click()
  await expect(rows).toHaveText([/כותרת/, /Rye/, /Poems/])
  await win.button('More for Poems').click()
  await ui.getByRole('menuitem', { name: 'Delete' }).click()
  await expect(rows).toHaveCount(2)
  await win.button('Undo').click()
  await ui.getByRole('searchbox', { name: 'Search bookmarks' }).fill('poe')
  await expect(rows).toHaveText([/Poems/])

  await win.openSettings('Import')
  await win.button('Export bookmarks').click()
  await expect(win.region('Import and export')).toContainText('Saved')
  expect(readFileSync(path, 'utf8')).toMatch(/<H3>Reading<[^]*>Rye &lt;bread&gt;</)
})

test('history is searched and removed, and data is cleared by site and by time', async ({ win, site }) => {
  const { ui } = win
  await win.button('Skip for now').click()
  const page = `<script>record([location.hostname, document.cookie, localStorage.length].join())
    document.cookie = 'id=1; max-age=999'; localStorage.kept = 1</script>`
  const titles = {
    'www.one.localhost': 'Quokka facts',
    'two.localhost': 'Wombat facts',
    'three.localhost': 'Numbat facts',
  }
  const urls = Object.entries(titles).map(([host, title]) => site.page(`<title>${title}</title>${page}`, { host }))
  /** What each site found when it was opened. */
  async function visit(wanted = urls) {
    const before = site.records().length
    for (const [index, url] of wanted.entries()) {
      await win.browseTo(url)
      await expect.poll(() => site.records().length).toBe(before + index + 1)
    }
    return site.records().slice(before)
  }
  await visit()

  await win.menu('History')
  const rows = ui.getByRole('list', { name: 'Today' }).getByRole('listitem')
  await expect(rows).toHaveText([/Numbat/, /Wombat/, /Quokka/])
  await win.picture('history')
  await ui.getByRole('searchbox', { name: 'Search history' }).fill('facts numb')
  await expect(rows).toHaveText([/Numbat/])
  await win.button('Remove Numbat facts').click()
  await expect(win.region('History')).toContainText('No pages match')
  await ui.getByRole('searchbox', { name: 'Search history' }).clear()

  await win.button('More for Quokka facts').click()
  await ui.getByRole('menuitem', { name: /Clear this site/ }).click()
  await win.picture('clear-site')
  await ui.getByRole('textbox', { name: 'Site' }).fill('one.localhost')
  await win.button('Clear').click()
  await expect(rows).toHaveText([/Wombat/])
  expect(/quokka/i.test(readFileSync(join(win.errand.home, 'errand.db'), 'latin1'))).toBe(false)
  expect(await visit(urls.slice(0, 2))).toEqual(['www.one.localhost,,0', 'two.localhost,id=1,1'])

  // The third site is no longer in the history, and a span of time reaches it all the same.
  await win.menu('Clear browsing data')
  await ui.getByRole('checkbox', { name: /Cookies.*no dates/ }).check()
  await win.button('Clear').click()
  await expect(ui.getByRole('dialog')).toBeHidden()
  await win.menu('History')
  await expect(win.region('History')).toContainText('No history yet')
  expect(await visit()).toEqual(['www.one.localhost,,0', 'two.localhost,,0', 'three.localhost,,0'])
})

test('imported passwords are stored encrypted', async ({ errand }) => {
  test.skip(process.platform !== 'linux', "Elsewhere it would use the person's own keyring.")
  const keyring = await startKeyring()
  try {
    const win = await openWindow(errand, keyring.env)
    const path = join(errand.folder, 'Passwords.csv')
    writeFileSync(path, 'name,url,username,password,note\nShop,https://shop.test/login,buyer,correct-horse-42,\n')
    await win.button('Skip for now').click()
    await win.chooseFile(path)
    await win.openSettings('Import')
    await win.button('Import passwords').click()
    await expect(win.region('Import and export')).toContainText('Imported 1 login')
    await win.openSettings('Logins')
    await expect(win.region('Saved logins')).toContainText('buyer')
    await win.picture('logins')
    await win.button('Remove buyer at https://shop.test').click()
    await win.picture('confirm')
    await win.button('Remove').click()
    await expect(win.region('Saved logins')).not.toContainText('buyer')
    rmSync(path)
    expect(storedBytes(errand).includes('correct-horse-42')).toBe(false)
    await win.app.close()
  } finally {
    keyring.close()
  }
})
