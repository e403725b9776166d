import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type Axe from 'axe-core'
import { refOf } from '../support/pages.ts'
import { expect, test, type ErrandWindow } from '../support/window.ts'

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')
const SIZES = [
  [1024, 700],
  [1920, 1080],
] as const

/** Checks what is showing, in both themes. With ERRAND_SCREENSHOTS, also saves it at the least and at a large size. */
async function check(win: ErrandWindow, name: string) {
  const { app, ui } = win
  if (!(await ui.evaluate(() => 'axe' in window))) await ui.evaluate(AXE)
  for (const theme of ['dark', 'light'] as const) {
    await app.evaluate(({ nativeTheme }, source) => void (nativeTheme.themeSource = source), theme)
    await ui.waitForFunction((wanted) => matchMedia(`(prefers-color-scheme: ${wanted})`).matches, theme)
    // Only colours differ between the themes.
    const options = theme === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {}
    const faults = await ui.evaluate(async (given) => {
      const { axe } = window as unknown as { axe: typeof Axe }
      const { violations } = await axe.run({ ...given, resultTypes: ['violations'], preload: false })
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) =>
          nodes.map(({ html, any }) => `${id}: ${html.slice(0, 120)} ${any[0]?.message ?? ''}`),
        )
    }, options)
    expect.soft(faults, `${name}, ${theme}`).toEqual([])
    for (const [width, height] of process.env.ERRAND_SCREENSHOTS ? SIZES : []) {
      await win.resize(width, height)
      await win.picture(`${name}-${theme}-${width}`)
    }
  }
}

test.describe.configure({ timeout: process.env.ERRAND_SCREENSHOTS ? 600_000 : 180_000 })
// Colours cannot be judged while they fade in.
test.beforeEach(({ win }) => win.ui.emulateMedia({ reducedMotion: 'reduce', colorScheme: null }))

test('the browser’s screens have no serious accessibility fault', async ({ win }) => {
  const { ui } = win
  await expect(win.button('Skip for now')).toBeVisible()
  await check(win, 'welcome')
  await win.button('Skip for now').click()
  await win.browseTo(`${win.practiceUrl}/shop`)
  await win.tab('/shop')

  const floating = ui.locator('.floating')
  const overlays = {
    star: () => win.menu('Bookmark this page'),
    'site-info': () => ui.getByRole('button', { name: /About this site/ }).click(),
    suggestions: () => ui.getByRole('textbox', { name: 'Address', exact: true }).fill('shop'),
    menu: () => win.button('Menu').click(),
    palette: () => win.menu('Command palette'),
    'clear-data': () => win.menu('Clear browsing data'),
  }
  for (const [name, open] of Object.entries(overlays)) {
    await open()
    await expect(floating).toBeVisible()
    await check(win, name)
    await ui.keyboard.press('Escape')
    await expect(floating).toBeHidden()
  }

  for (const screen of ['Bookmarks', 'History', 'Downloads', 'Routines', 'All Spaces']) {
    await win.menu(screen)
    await expect(ui.getByRole('heading', { level: 1, name: screen.replace('All ', '') })).toBeVisible()
    await check(win, screen.toLowerCase().replace(' ', '-'))
  }
  await win.openSettings('General')
  for (const section of await ui.getByRole('navigation', { name: 'Sections of Settings' }).getByRole('button').all()) {
    await section.click()
    await check(win, `settings-${(await section.innerText()).trim().toLowerCase().replace(' ', '-')}`)
  }

  await win.menu('New tab')
  await expect(ui.getByRole('list', { name: 'Latest bookmarks' })).toBeVisible()
  await check(win, 'new-tab')
})

test('a task’s screens have no serious accessibility fault', async ({ win, site }) => {
  const url = site.page(`<title>Plants</title><h1>Plants</h1><table><tr><th>Plant<th>Price<tr><td>Fern<td>$12.00</table>
    <form method=post action=/pay><button>Pay $12.00</button></form>`)
  site.route('/pay', (_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('Order 4711 is placed'),
  )
  await win.withModel([
    () => ['navigate', { url }],
    () => ['ask_user', { question: 'Which plant would you like?' }],
    ({ all }) => ['click', { target: refOf(all, 'Pay $12.00') }],
    () => [
      'finish',
      { status: 'done', answer: 'Order 4711 is placed, and comes in 9 days.\n\n|Plant|Price|\n|-|-|\n|Fern|$12.00|' },
    ],
  ])
  await win.run(`Buy a plant at ${url}. Don't sign up for anything`)
  const question = win.region('Question')
  await expect(question).toBeVisible()
  await check(win, 'question')
  await question.getByRole('textbox').fill('The fern')
  await win.ui.keyboard.press('Enter')
  await expect(win.region('Approval')).toBeVisible()
  await win.menu('Next Space')
  await check(win, 'approval')
  await win.button('Approve').click()
  await expect(win.region('Result')).toBeVisible()
  await check(win, 'result')

  await win.menu('Find in page')
  await win.ui
    .getByRole('textbox', { name: /Find/ })
    .or(win.ui.getByRole('searchbox', { name: /Find/ }))
    .fill('order')
  await check(win, 'find')
  await win.menu('Show what an agent reads')
  await expect(win.ui.getByRole('main')).toContainText('4711')
  await check(win, 'inspector')
  await win.browseTo(site.route('/gone', (request) => request.socket.destroy()))
  await expect(win.ui.getByRole('main').getByRole('alert')).toBeVisible()
  await win.browseTo('file:///notes.txt')
  await expect(win.button('Dismiss')).toBeVisible()
  await check(win, 'errors')
})
