import { checkScreen } from '../support/accessibility.ts'
import { commands } from '../support/commands.ts'
import { answerWith } from '../support/routine-sites.ts'
import { startService } from '../support/session-bus.ts'
import { expect, openWindow, test, type ErrandWindow } from '../support/window.ts'

async function pointAt(win: ErrandWindow, url: string, text: string) {
  await win.browseTo(url)
  const page = await win.tab(url)
  await win.button('Watch this').click()
  await expect(async () => {
    const { x, y, width, height } = (await page.getByText(text, { exact: true }).boundingBox())!
    await page.mouse.move(x + Math.min(width / 2, 10), y + height / 2)
    await page.mouse.click(x + Math.min(width / 2, 10) + 1, y + height / 2)
    await expect(win.ui.getByRole('dialog')).toBeVisible({ timeout: 2000 })
  }).toPass()
}

/** Lets the schedule find that a check is due. */
async function nextCheck(win: ErrandWindow) {
  const state = () => commands(win).call('getState')
  const before = (await state()).tasks.map(({ id }) => id)
  await win.app.evaluate(({ powerMonitor }) => {
    const now = Date.now
    Date.now = () => now() + 3_600_000
    powerMonitor.emit('resume')
  })
  const isOver = ({ id, status }) => !before.includes(id) && status !== 'running'
  await expect.poll(async () => (await state()).tasks.some(isOver), { timeout: 20_000 }).toBe(true)
}

test('a price and a list are watched, and the user is told of what they asked for', async ({ errand, site }) => {
  test.skip(process.platform !== 'linux', 'It needs D-Bus.')
  test.slow()
  const shop = { price: '<b>$24.00</b>', jobs: ['Baker', 'Cook', 'Driver'], age: 1 }
  const lamp = answerWith(
    site,
    '/lamp',
    () => `<title>Desk Lamp</title><h1>Desk Lamp</h1><p>Price: ${shop.price}<p>Delivery: $5.00`,
  )
  const jobs = answerWith(site, '/jobs', () => {
    const rows = shop.jobs.map((job, at) => `<tr><td>${at + 1}<td>${job}<td>${shop.age++} hours ago`)
    return `<title>Jobs</title><h1>Jobs</h1><table><tr><th>No.<th>Role<th>Posted${rows.join('')}</table>`
  })
  const dunst = await startService('org.freedesktop.Notifications', ['dunst', '-print'])
  const win = await openWindow(errand, dunst.env)
  const { ui } = win
  const history = ui.getByRole('list', { name: 'History' }).getByRole('listitem')
  const told = () => dunst.printed().match(/(?<=summary: ').*(?=')/g) ?? []
  try {
    await win.button('Skip for now').click()
    await pointAt(win, lamp, '$24.00')
    await expect(ui.getByRole('dialog')).toContainText('Now: $24.00')
    await ui.getByRole('combobox', { name: 'Tell me' }).selectOption('When it goes below')
    await ui.getByRole('textbox', { name: 'Value' }).fill('cheap')
    await win.button('Start watching').click()
    await expect(ui.getByRole('dialog').getByRole('alert')).toContainText('give a number')
    await ui.getByRole('textbox', { name: 'Value' }).fill('20')
    await checkScreen(win, 'watch-dialog')
    await win.button('Start watching').click()
    await expect(history).toContainText(['$24.00'])

    for (const price of ['$24.00', '$21.00', '<s>$21.00</s> $19.00']) {
      shop.price = price
      await nextCheck(win)
    }
    await expect(history).toContainText(['$19.00You were told', '$21.00', '$24.00'])
    await expect.poll(dunst.printed).toContain('$19.00, was $21.00')
    await checkScreen(win, 'watch-history')
    expect((await commands(win).call('getState')).tasks).toHaveLength(2)

    site.route('/lamp', (_, response) => response.writeHead(500).end('Down'))
    await nextCheck(win)
    await nextCheck(win)
    await expect(win.button('The last check did not work. See why')).toBeVisible()
    await ui.getByRole('switch', { name: 'Schedule on' }).click()
    await win.button('Save').click()

    await pointAt(win, jobs, 'Role')
    await win.button('Start watching').click()
    await expect(history).toContainText(['3 rows'])
    await nextCheck(win)
    shop.jobs = ['Actor', 'Baker', 'Driver']
    await nextCheck(win)
    await expect(history).toContainText([/New: Actor\s*Gone: Cook$/, '3 rows'])
    await expect.poll(told).toEqual(['Desk Lamp', 'Desk Lamp needs you', 'Jobs'])
    await win.button('All routines').click()
    await expect(ui.getByRole('list', { name: 'Your routines' })).toContainText('$19.00, was $21.00')
    await checkScreen(win, 'watch-list')
  } finally {
    await win.app.close()
    dunst.close()
  }
})
