import { test, xdotool } from '../support/desktop.ts'
import { expect } from '../support/window.ts'

const GREEDY = `<script>onkeydown = (event) => { event.preventDefault(); if (event.key.length === 1) record(event.key) }</script>`

// Playwright's own keys never reach a menu, so these come from the X server.
test('shortcuts and the palette work while a page has the focus', async ({ win, site }) => {
  const { ui } = win
  const address = ui.getByRole('textbox', { name: 'Address', exact: true })
  const sidebar = ui.getByRole('navigation', { name: 'Spaces' })
  const focused = () => win.app.evaluate(({ webContents }) => webContents.getFocusedWebContents()?.getURL())
  async function fromPage(url: string, keys: string) {
    await expect.poll(focused, `The page has the focus before ${keys}`).toBe(url)
    await xdotool('key', keys)
  }
  async function type(text: string) {
    await expect.poll(focused).toBe(ui.url())
    await xdotool('type', `${text}\n`)
  }
  await win.button('Skip for now').click()
  await expect(address).toBeVisible()
  await expect.poll(focused).toBe(ui.url())

  const plain = site.page(`<title>Plain</title><script>record('loaded')</script>`)
  await xdotool('key', 'ctrl+l')
  await expect(address).toBeFocused()
  await type(plain)
  await expect.poll(site.records).toEqual(['loaded'])
  await fromPage(plain, 'F5')
  await expect.poll(site.records).toEqual(['loaded', 'loaded'])
  await fromPage(plain, 'ctrl+b')
  await expect(sidebar).toBeHidden()
  await fromPage(plain, 'ctrl+b')
  await expect(sidebar).toBeVisible()

  await fromPage(plain, 'ctrl+d')
  await expect(ui.getByRole('textbox', { name: 'Name' })).toBeFocused()
  await type('Kept')
  await expect(win.button('Edit bookmark')).toBeFocused()
  await xdotool('key', 'F6')

  await fromPage(plain, 'ctrl+k')
  await expect(ui.getByRole('dialog').getByRole('combobox')).toBeFocused()
  await expect.poll(focused).toBe(ui.url())
  await xdotool('key', 'Escape')
  await fromPage(plain, 'ctrl+k')
  await expect(ui.getByRole('dialog').getByRole('combobox')).toBeFocused()
  await win.picture('palette')
  await type('bookmarks')
  await expect(win.region('Bookmarks')).toContainText('Kept')
  await xdotool('key', 'Escape')
  await fromPage(plain, 'ctrl+h')
  await expect(win.region('History')).toContainText('Plain')
  await xdotool('key', 'ctrl+w')
  await expect(win.region('History')).toBeHidden()

  // A page that takes every key still cannot take those that lead away from it.
  const greedy = site.page(`<title>Greedy</title>${GREEDY}`)
  await fromPage(plain, 'ctrl+t')
  await expect(address).toHaveValue('')
  await expect(address).toBeFocused()
  await type(greedy)
  await expect(sidebar).toContainText('Greedy')
  await fromPage(greedy, 'ctrl+b')
  await expect.poll(site.records).toContain('b')
  await fromPage(greedy, 'ctrl+Tab')
  await fromPage(plain, 'ctrl+2')
  await fromPage(greedy, 'ctrl+w')
  await expect(sidebar).not.toContainText('Greedy')
  await fromPage(plain, 'ctrl+shift+t')
  await expect(sidebar).toContainText('Greedy')
})
