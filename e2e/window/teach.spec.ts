import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Locator } from '@playwright/test'
import { browsing } from '../support/browsing.ts'
import type { Site } from '../support/site.ts'
import { expect, storedBytes, test, type ErrandWindow } from '../support/window.ts'

const posts = (site: Site) =>
  site.requests.filter(({ method }) => method === 'POST').map(({ path, body }) => `${path} ${body}`)
const stepsIn = async ({ ui }: ErrandWindow) =>
  (await ui.getByRole('textbox', { name: 'Steps' }).inputValue()).split('\n')

async function record(win: ErrandWindow) {
  await win.menu('Record a routine')
  await expect(win.region('Recording')).toBeVisible()
}

/** The page shows an outline once it has begun to listen. */
async function point(win: ErrandWindow, target: Locator) {
  await win.button('Point at a result').click()
  await expect(async () => {
    await target.hover({ force: true })
    expect(await target.page().locator('errand-outline').count()).toBe(1)
  }).toPass()
  await win.picture('pointing')
  await target.click({ force: true })
  await expect(win.button('Point at a result')).toHaveAttribute('aria-pressed', 'false')
}

test('a chore that is shown once, with slips, is tried and then done with other values', async ({ win, site }) => {
  const { ui } = win
  const browser = await browsing(win)
  site.page('<title>Help</title>Nothing here', { path: '/help' })
  site.page(
    `<title>Booking</title><form method=post action=/book>
    <label>Guest <input name=guest></label> <label>Day <input name=day placeholder=dd/mm/yyyy></label>
    <label>Room <select name=room><option>Single<option>Double<option>Suite</select></label>
    <label><input type=checkbox name=breakfast> Breakfast</label> <button>Book</button></form>
    <button id=advert>Subscribe</button><script>setInterval(() => advert.click(), 100)</script>`,
    { path: '/new' },
  )
  const bill =
    '<p>Total: <a href=/help>$120</a><table><tr><th>Night<th>Rate<tr><td>First<td>70<tr><td>Second<td>50</table>'
  site.page(`<title>Booking</title><p role=status>Booking saved.${bill}`, { path: '/book' })
  const rows = ['Lima', 'Quito'].map(
    (town) => `<tr><td>${town}<td><button onclick="location='/new?${town}'">Reserve</button>`,
  )
  const home = site.page(`<title>Hotels</title><a href=/help>Help</a><table><tr><th>Town<th>${rows.join('')}</table>`)
  const page = await browser.open(home)

  await record(win)
  await win.button('Done').click()
  await expect(ui.getByText('Nothing was recorded')).toBeVisible()
  await page.getByText('Help').click()
  await page.waitForURL('**/help')
  await win.button('Back').click()
  await page.getByText('Reserve').last().click()
  await page.getByLabel('Guest').click()
  for (const text of ['Adda', '03/04/2027']) {
    await page.keyboard.type(text)
    await page.keyboard.press('Tab')
  }
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('ArrowDown')
  await page.getByText('Breakfast').click()
  await page.getByLabel('Guest').click({ clickCount: 3 })
  await page.keyboard.type('Ada')
  await win.picture('recording')
  await page.getByRole('button', { name: 'Book' }).click()
  await page.getByText('Booking saved').waitFor()
  await point(win, page.getByText('$120'))
  await point(win, page.getByText('Night', { exact: true }))
  await win.button('Done').click()
  expect(await stepsIn(win)).toEqual([
    `Open ${home}`,
    'Click "Reserve" in the row for "{item}"',
    'Type "{guest}" into "Guest"',
    'Type "{day as DD/MM/YYYY}" into "Day"',
    'Choose "{room}" in "Room"',
    'Check "Breakfast"',
    'Click "Book"',
    'Expect "Booking saved"',
    'Read "Total: …"',
    'Read the table',
  ])
  await expect(ui.getByRole('textbox', { name: 'day', exact: true })).toHaveValue('2027-04-03')

  await win.button('Try it').click()
  await expect(win.task).toContainText('The trial stopped before')
  await win.picture('trial')
  expect(posts(site)).toEqual(['/book guest=Ada&day=03%2F04%2F2027&room=Suite&breakfast=on'])

  await win.button('Save').click()
  await expect(ui.getByText('Saved', { exact: true })).toBeVisible()
  const values = { item: 'Lima', guest: 'Bo', day: '2027-12-31', room: 'Double' }
  await ui.evaluate((given) => window.errand.call('runRoutine', { routineId: 'Booking', values: given }), values)
  await win.button('Approve').click()
  await expect.poll(() => posts(site).slice(1)).toEqual(['/book guest=Bo&day=31%2F12%2F2027&room=Double&breakfast=on'])
  expect(site.requests.map(({ path }) => path)).toContain('/new?Lima')
  await win.button('All tasks').click()
  await ui.getByRole('list', { name: 'Earlier tasks' }).getByRole('button').first().click()
  await expect(win.task).toContainText(/Total: \$120.*Second/s)
})

test('a recording follows tabs, frames, dialogs and files, and keeps no password', async ({ win, site, errand }) => {
  const browser = await browsing(win)
  const file = join(errand.home, 'note.txt')
  writeFileSync(file, 'Hello')
  site.route('/report.csv', (_, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment' }).end('a,b'),
  )
  const frame = site.page(
    `<body onpointermove="record('ready')"><input aria-label=Note style="display: block; height: 40px"><button onclick="record('framed')">Keep</button>`,
    { host: 'one.localhost' },
  )
  const other = site.page(`<title>Files</title><a href=/report.csv>Report</a>
    <input type=file hidden id=chooser onchange="record(files[0].name)"><button onclick="chooser.click()">Attach</button>`)
  const home =
    site.page(`<title>Desk</title><label>Password <input type=password></label><iframe src="${frame}"></iframe>
    <a href="${other}" target=_blank>Files</a> <button onclick="record(confirm('Sure?'))">Finish</button>`)

  await win.browseTo(site.route('/broken', (_, response) => response.destroy()))
  await expect(win.button('Try again')).toBeVisible()
  await win.menu('Record a routine')
  await expect(win.ui.getByText('This page cannot be recorded')).toBeVisible()

  await win.menu('New tab')
  await record(win)
  await win.browseTo(home)
  const page = await win.tab(home)
  await page.getByLabel('Password').click()
  await page.keyboard.type('plum-Kettle-77')
  // Playwright loses sight of another site's frame that loads while a second debugger is attached.
  const { x, y } = (await page.locator('iframe').boundingBox())!
  await expect.poll(() => page.mouse.move(x + 30, y + 30, { steps: 2 }).then(site.records)).toContain('ready')
  await page.mouse.click(x + 30, y + 30)
  await page.keyboard.type('Call back')
  await page.mouse.click(x + 30, y + 66)
  await expect.poll(site.records).toContain('framed')
  await page.getByText('Files').click()
  const popup = await win.tab(other)
  await popup.getByText('Attach').click({ trial: true })
  const chooser = popup.waitForEvent('filechooser')
  await popup.getByText('Attach').click()
  await (await chooser).setFiles(file)
  await popup.getByText('Report').click()
  await expect.poll(() => site.requests.map(({ path }) => path)).toContain('/report.csv')
  await browser.row('Desk').click()
  await page
    .getByText('Finish')
    .click({ noWaitAfter: true, timeout: 1000 })
    .catch(() => {})
  await browser.question.getByRole('button', { name: 'OK' }).click()
  await expect.poll(() => site.records()).toContain(true)
  await win.button('Done').click()
  expect(await stepsIn(win)).toEqual([
    `Open ${home}`,
    'Type "{password}" into "Password"',
    'Type "{note}" into "Note"',
    'Click "Keep"',
    'Click "Files"',
    'Upload "{file}" to "Attach"',
    'Click "Report"',
    'Expect a download',
    'Switch to tab 1',
    'Click "Finish"',
    'Accept the dialog',
  ])
  await expect(win.ui.getByRole('textbox', { name: 'file', exact: true })).toHaveValue(file)
  await win.button('Save').click()
  await expect(win.ui.getByText('Saved', { exact: true })).toBeVisible()
  expect(storedBytes(errand)).not.toContain('plum-Kettle-77')
})

test('a record’s title is a parameter, in its link and in the labels of its controls', async ({ win, site }) => {
  const { open } = await browsing(win)
  const rows = ['Bagels', 'Scones', 'Rolls'].map(
    (name, at) =>
      `<tr><td><input type=checkbox aria-label="Select ${name}"><td><a href=/posts/${at}>${name}</a><td>Draft ${at}`,
  )
  site.page('<p>See <a href=/wiki/heron>heron</a> and <a href=/wiki/tern>tern</a>.</p>', { path: '/posts/0' })
  site.page('A boat', { path: '/wiki/heron' })
  const page = await open(site.page(`<table>${rows.join('')}</table>`))
  await record(win)
  await page.getByLabel('Select Bagels').click()
  await page.getByRole('link', { name: 'Bagels' }).click()
  await page.getByRole('link', { name: 'heron' }).click()
  await expect(page.getByText('A boat')).toBeVisible()
  await win.button('Done').click()
  expect((await stepsIn(win)).slice(1)).toEqual([
    'Check "Select {item}" in the row for "{item}"',
    'Click "{item}"',
    'Click "{item 2}"',
  ])
})

test('a step that no longer fits is shown once, and one that the user did after Take over is not done again', async ({
  win,
  site,
}) => {
  const { ui } = win
  await browsing(win)
  site.page('<p>Paid. Receipt: 7301</p>', { path: '/pay' })
  const shop = site.page(`<title>Shop</title><form method=post action=/pay>
    <label>Recipient <input name=to></label> <button>Pay now</button></form>`)
  const steps = [`Open ${shop}`, 'Type "{name}" into "Payee"', 'Click "Pay now"', 'Read "Paid. …"']
  const definition = { name: 'Pay', steps: steps.join('\n'), values: { name: 'Ada' }, task: '' }
  await ui.evaluate((given) => window.errand.call('saveRoutine', { definition: given }), definition)
  await win.menu('Routines')
  await win.button('Run Pay').click()
  await ui.getByRole('dialog').getByRole('button', { name: 'Run', exact: true }).click()

  await win.button('Show this step').click({ timeout: 20_000 })
  await expect(win.region('Recording')).toContainText('Do this step yourself')
  await win.picture('repair')
  const page = await win.tab(shop)
  await page.getByLabel('Recipient').click()
  await page.keyboard.type('Bo')
  await win.button('Done').click()
  await expect(ui.getByText('Show it with "Ada"')).toBeVisible()
  await page.getByLabel('Recipient').click({ clickCount: 3 })
  await page.keyboard.type('Ada')
  await win.button('Done').click()

  await win.takeOver('Approval')
  await page.getByText('Pay now').click()
  await page.getByText('Paid').waitFor()
  await win.handBack('Control')
  await expect(win.region('Question')).toContainText('Did you do line 3 (Click "Pay now") yourself?')
  await ui.getByRole('textbox', { name: 'Your answer' }).fill('yes')
  await win.button('Answer').click()
  await expect(win.status).toHaveText('Done')
  await expect(win.task).toContainText('Receipt: 7301')
  await win.picture('taken-over')
  expect(posts(site)).toEqual(['/pay to=Ada'])
  await win.button('Open routine').click()
  expect(await stepsIn(win)).toEqual(steps.with(1, 'Type "{name}" into "Recipient"'))
})
