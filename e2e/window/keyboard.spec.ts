import type { Locator } from '@playwright/test'
import { browsing } from '../support/browsing.ts'
import { commands } from '../support/commands.ts'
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

test('what is typed after using the sidebar, the toolbar or a popup reaches the page', async ({ win, site }) => {
  const { ui } = win
  const { open, row, tabs, window, shownUrl, sidebar } = await browsing(win)
  const { call } = commands(win)
  const address = ui.getByRole('textbox', { name: 'Address', exact: true })
  const focused = () => win.app.evaluate(({ webContents }) => webContents.getFocusedWebContents()?.getURL())
  async function click(target: Locator, ...how: (string | number)[]) {
    await expect(target).toBeVisible()
    const [box, own] = [(await target.boundingBox())!, await window.evaluate((each) => each.getContentBounds())]
    const [x, y] = [own.x + box.x + Math.min(40, box.width / 2), own.y + box.y + box.height / 2].map(Math.round)
    await xdotool('mousemove', x!, y!, 'click', ...(how.length > 0 ? how : [1]))
  }
  // Playwright has the interface believe that it always has the focus.
  const cdp = await ui.context().newCDPSession(ui)
  for (const enabled of [true, false]) await cdp.send('Emulation.setFocusEmulationEnabled', { enabled })
  const heard: string[] = []
  async function typesInto(name: string, url: string, key = 'x') {
    await expect.poll(focused, `The keyboard is on ${name}, after ${heard.length} keys`).toBe(url)
    await xdotool('key', key)
    await expect.poll(site.records).toEqual((heard.push(`${name} ${key}`), heard))
  }
  const popup = site.page(`<script>onkeydown = () => window.close()</script>`)
  const [first, second] = ['First', 'Second'].map((name) =>
    site.page(`<title>${name}</title><script>onkeydown = ({ key, ctrlKey }) => {
      if (key === 'p') window.open('${popup}')
      if (!ctrlKey) record('${name} ' + key)
    }</script>`),
  ) as [string, string]
  await open(first)
  await open(second)

  await click(row('First'))
  await typesInto('First', first, 'Delete')
  await expect(tabs).toHaveCount(2)

  await xdotool('key', 'ctrl+t')
  await expect(tabs).toHaveCount(3)
  await expect.poll(focused).toBe(ui.url())
  await xdotool('key', 'ctrl+w')
  await expect(tabs).toHaveCount(2)
  await typesInto('Second', second)

  await typesInto('Second', second, 'p')
  await expect.poll(focused).toBe(popup)
  await xdotool('key', 'x')
  await typesInto('Second', second)

  await click(row('Second'), 3)
  await click(ui.getByRole('menuitem', { name: /^Mute/ }))
  await expect(win.button('Unmute Second')).toBeVisible()
  await typesInto('Second', second)
  await click(win.button('Unmute Second'))
  await expect(win.button('Unmute Second')).toBeHidden()
  await typesInto('Second', second)

  const selected = () =>
    address.evaluate((field: HTMLInputElement) => field.value.slice(field.selectionStart!, field.selectionEnd!))
  await address.evaluate((field) => field.addEventListener('click', () => (field.dataset.clicks += '.')))
  for (const clicks of [/\.$/, /\.\.$/]) {
    await click(address)
    await expect(address).toHaveAttribute('data-clicks', clicks)
    await ui.evaluate(() => new Promise(requestAnimationFrame))
    expect(await selected()).toBe(second)
    await click(ui.locator('.native-page'))
    await typesInto('Second', second)
  }

  // Esc stops a load, both in the page and in the address bar.
  const never = site.route('/never', () => {})
  for (const isInAddress of [false, true]) {
    await call('openAddress', { address: never })
    await expect(win.button('Cancel loading')).toBeVisible()
    await expect.poll(focused).toBe(second)
    if (isInAddress) {
      await xdotool('key', 'ctrl+l')
      await expect.poll(focused).toBe(ui.url())
      await expect(address).toBeFocused()
    }
    await xdotool('key', 'Escape')
    await expect(win.button('Reload')).toBeVisible()
  }
  expect(await shownUrl()).toBe(second)

  // The first click closes the list of tabs above, so the second lands on another row.
  await call('newSpace', {})
  await open(first + '?other')
  await click(row('Personal'))
  await expect(tabs).toHaveText(['First', 'Second'])
  await expect.poll(focused).toBe(second)
  await click(row('Space 2'), '--repeat', 2, '--delay', 200, 1)
  await expect(ui.getByRole('dialog').getByRole('textbox')).toHaveValue('Space 2')
  await expect.poll(focused).toBe(ui.url())
  await xdotool('type', 'Garden\n')
  await expect(sidebar).toContainText('Garden')
  await expect(tabs).toHaveCount(1)
  await expect.poll(focused).toBe(first + '?other')
})
