import { checkScreen } from '../support/accessibility.ts'
import { refOf } from '../support/pages.ts'
import { expect, test } from '../support/window.ts'

test.describe.configure({ timeout: process.env.ERRAND_SCREENSHOTS ? 600_000 : 180_000 })

test('the browser’s screens have no serious accessibility fault', async ({ win, site }) => {
  const { ui } = win
  await expect(win.button('Skip for now')).toBeVisible()
  await checkScreen(win, 'welcome')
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
    'space-editor': () => win.menu('Edit Space'),
    'clear-data': () => win.menu('Clear browsing data'),
  }
  for (const [name, open] of Object.entries(overlays)) {
    await open()
    await expect(floating).toBeVisible()
    await checkScreen(win, name)
    await ui.keyboard.press('Escape')
    await expect(floating).toBeHidden()
  }

  for (const screen of ['Bookmarks', 'History', 'Downloads', 'Routines', 'Overview']) {
    await win.menu(screen)
    await expect(ui.getByRole('heading', { level: 1, name: screen })).toBeVisible()
    await checkScreen(win, screen.toLowerCase())
  }
  await win.openSettings('General')
  for (const section of await ui.getByRole('navigation', { name: 'Sections of Settings' }).getByRole('button').all()) {
    await section.click()
    await checkScreen(win, `settings-${(await section.innerText()).trim().toLowerCase().replace(' ', '-')}`)
  }

  await win.browseTo(
    site.page(`<script>navigator.geolocation.getCurrentPosition(() => {})</script>`, { path: '/asks' }),
  )
  await expect(win.button('Allow')).toBeVisible()
  await checkScreen(win, 'permission')

  await win.menu('Routines')
  await win.button('New routine').click()
  await checkScreen(win, 'routine-editor')
  await ui.keyboard.press('Escape')

  await win.menu('New tab')
  await expect(ui.getByRole('list', { name: 'Latest bookmarks' })).toBeVisible()
  await checkScreen(win, 'new-tab')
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
  await checkScreen(win, 'question')
  await question.getByRole('textbox').fill('The fern')
  await win.ui.keyboard.press('Enter')
  await expect(win.region('Approval')).toBeVisible()
  await win.menu('Next Space')
  await checkScreen(win, 'approval')
  await win.button('Approve').click()
  await expect(win.region('Result')).toBeVisible()
  await checkScreen(win, 'result')

  await win.menu('Find in page')
  await win.ui
    .getByRole('textbox', { name: /Find/ })
    .or(win.ui.getByRole('searchbox', { name: /Find/ }))
    .fill('order')
  await checkScreen(win, 'find')
  await win.menu('Show what an agent reads')
  await expect(win.ui.getByRole('main')).toContainText('4711')
  await checkScreen(win, 'inspector')
  await win.browseTo(site.route('/gone', (request) => request.socket.destroy()))
  await expect(win.ui.getByRole('main').getByRole('alert')).toBeVisible()
  await win.browseTo('file:///notes.txt')
  await expect(win.button('Dismiss')).toBeVisible()
  await checkScreen(win, 'errors')
})
