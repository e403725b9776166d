import { checkScreen } from '../support/accessibility.ts'
import { browsing } from '../support/browsing.ts'
import { commands } from '../support/commands.ts'
import { expect, test } from '../support/window.ts'

const posts = (site) => site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path)

test('a result opens as a page with room for its table, and is saved as one routine', async ({ win, site }) => {
  const names = ['Invoice', 'Customer', 'Town', 'Issued', 'Due', 'Status', 'Total']
  const cells = ['NP-2207', 'Pebble Bakery', 'Lima', '2027-01-01', '2027-02-01', 'Waiting', '$1,036.00']
  const url = site.page(`<table><tr><th>${names.join('<th>')}<tr><td>${cells.join('<td>')}</table>`)
  await win.button('Skip for now').click()
  await win.run(`Open ${url}\nRead the table`)
  await win.button('Open in full').click()
  await win.resize(1024, 700)
  await win.ui.waitForFunction(() => innerWidth <= 1024)
  const page = win.region('Full result')
  await expect(page.getByRole('cell', { name: '$1,036.00' })).toBeInViewport({ ratio: 1 })
  await checkScreen(win, 'result-page')

  const { call } = commands(win)
  const taskId = (await call('getState')).tasks[0].id
  const first = await call('saveTaskAsRoutine', { taskId })
  expect((await call('saveTaskAsRoutine', { taskId })).id).toBe(first.id)
})

test('the panel of a small window folds while the user browses, unless they opened it', async ({ win, site }) => {
  const { open } = await browsing(win)
  const panel = win.ui.getByRole('complementary', { name: 'Tasks' })
  await win.resize(1024, 700)
  await win.ui.waitForFunction(() => innerWidth <= 1024)
  await win.ui.mouse.move(10, 10)
  await open(site.page('<title>One</title>'))
  await expect(panel).toBeHidden()
  await win.picture('panel-folded')
  await win.button('New task').click()
  await expect(win.ui.getByRole('textbox', { name: 'Task', exact: true })).toBeFocused()

  await win.button('Hide task panel').click()
  await win.button('Show task panel').click()
  await win.ui.mouse.move(10, 10)
  await open(site.page('<title>Two</title>'))
  await expect(panel).toBeVisible()
})

test('the selected task’s card comes first, and a double click answers only that one', async ({ win, site }) => {
  await win.button('Skip for now').click()
  const { start } = commands(win)
  const cards = win.region('Approval')
  for (const [index, item] of ['lamp', 'mug'].entries()) {
    const url = site.page(`<form method=post action=/${item}><button>Pay for the ${item}</button></form>`)
    await start(`Open ${url}\nClick "Pay for the ${item}"`)
    await expect(cards).toHaveCount(index + 1)
  }
  await expect(cards).toHaveText([/mug/, /lamp/])
  await win.picture('two-cards')
  await cards.first().getByRole('button', { name: 'Deny' }).dblclick({ delay: 120 })
  await expect(win.status).toHaveText('You denied it')
  await expect(cards).toHaveText([/lamp/])
  await win.picture('denied')
  await win.button('Approve').dblclick()
  await expect.poll(() => posts(site)).toEqual(['/lamp'])
  await expect(win.ui.getByText('no longer waiting')).toBeHidden()
})

test('a click on the picture of an agent’s page offers to take over', async ({ win, site }) => {
  await win.button('Skip for now').click()
  await win.run(`Open ${site.page('<p>Hello</p>')}\nWait 30 seconds`)
  await win.button('Watch').click()
  await win.ui.getByRole('img', { name: 'Live picture' }).click()
  await win.ui.getByRole('dialog').getByRole('button', { name: 'Take over' }).click()
  await expect(win.region('Control').getByRole('button', { name: 'Hand back' })).toBeVisible()
})

test('a finished download shows its name', async ({ win, site }) => {
  await browsing(win)
  const headers = { 'content-disposition': 'attachment; filename="tickets.txt"' }
  await win.browseTo(site.route('/file', (_, response) => response.writeHead(200, headers).end('Row 4')))
  await expect(win.button('tickets.txt')).toBeVisible()
  await win.picture('downloaded')
})
