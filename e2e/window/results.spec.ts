import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { checkScreen } from '../support/accessibility.ts'
import { refOf } from '../support/pages.ts'
import type { Turn } from '../support/scripted-model.ts'
import { expect, test, type ErrandWindow } from '../support/window.ts'

const HOSTILE = '<img src=x onerror=alert(1)>'
const ORDERS = `<title>Orders</title><h1>Orders</h1><table>
  <tr><th>Order<th>Customer<th>Placed<th>Total
  <tr><td>1042<td>Pebble Bakery<td>Mar 4, 2026<td>$1,284.00
  <tr><td>1043<td>=SUM(A1)<td>Dec 30, 2025<td>$84.50
  <tr><td>1044<td>${HOSTILE.replace('<', '&lt;')}<td>Feb 1, 2026<td>$9.00</table>
  <a href="/setup.sh" download>Installer</a>`
const ANSWER = `The largest is order 1042. The total is $1,377.50, and shipping was $19.

|Order|Customer|Placed|Total|
|-|-|-|-|
|1042|Pebble Bakery|2026-03-04|$1,284.00|
|1043|=SUM(A1)|2026-02-01|$84.50|
|1044|${HOSTILE}|2026-02-01|$9.00|`

const finish =
  (answer: string): Turn =>
  () => ['finish', { status: 'done', answer }]

/** Saves through the dialog that `act` opens, and returns what was written. */
async function saved(win: ErrandWindow, name: string, act: () => Promise<void>) {
  const path = join(win.errand.folder, name)
  await win.chooseFile(path)
  await act()
  await expect(win.ui.getByText(`Saved ${name}`)).toBeVisible()
  return readFileSync(path, 'utf8')
}

test('each value leads to its evidence, and the table and the task can be taken away', async ({ win, site }) => {
  const url = site.page(ORDERS)
  const sum: Turn = () => ['query_table', { compute: 'sum', column: 'Total' }]
  await win.withModel([() => ['navigate', { url }], finish(ANSWER), sum, finish(ANSWER)])
  await win.run(`List the orders at ${url}`)
  const result = win.region('Result')
  await expect(result.getByRole('list', { name: 'Unverified values' }).getByRole('listitem')).toHaveText([
    '$19',
    '2026-02-01',
  ])
  await expect(result).toContainText('500 in (0 cached), 50 out')
  await win.picture('result-checked')

  const proof = win.ui.getByRole('dialog', { name: 'Where this comes from' })
  await win.button('$1,377.50: Computed').press('Enter')
  await expect(proof).toContainText('$1,284.00 + $84.50 + $9.00')
  await win.ui.keyboard.press('Escape')
  await expect(win.button('$1,377.50: Computed')).toBeFocused()
  await win.button('1043: Not verified').click()
  await expect(proof).toContainText('not in the same record')
  const panel = (await win.ui.getByRole('complementary', { name: 'Tasks' }).boundingBox())!
  expect((await proof.boundingBox())!.x).toBeGreaterThanOrEqual(panel.x)
  await checkScreen(win, 'result-proof')
  await win.ui.keyboard.press('Escape')

  await result.locator('p').getByRole('button', { name: '1042: Seen on a page' }).click()
  await proof.getByRole('button', { name: 'Step 2' }).click()
  const steps = win.ui.getByRole('list', { name: 'Steps' })
  await expect(steps.locator('pre')).toContainText('|1042|Pebble Bakery|')
  await expect(steps.getByRole('img', { name: 'The page after step 2' })).toBeVisible()
  await checkScreen(win, 'result-step')

  await result.getByRole('columnheader', { name: 'Total' }).getByRole('button').click()
  await expect(result.getByRole('cell', { name: /^104\d$/ })).toHaveText(['1044', '1043', '1042'])
  await win.button('Copy the table').click()
  await expect
    .poll(() => win.app.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain("1043\t'=SUM(A1)\t2026-02-01\t$84.50\n1042")
  expect((await saved(win, 'orders.csv', () => win.button('Save as CSV').click())).split('\n')).toEqual([
    'Order,Customer,Placed,Total',
    `1044,${HOSTILE},2026-02-01,$9.00`,
    "1043,'=SUM(A1),2026-02-01,$84.50",
    '1042,Pebble Bakery,2026-03-04,"$1,284.00"',
    '',
  ])
  await win.button('Enlarge the table').click()
  await expect(win.ui.getByRole('dialog', { name: 'Table' }).getByRole('row')).toHaveCount(4)
  await win.picture('result-large-table')
  await win.ui.keyboard.press('Escape')

  const exportAs = (item: string) => async () => {
    await win.button('More for this task').click()
    await win.ui.getByRole('menuitem', { name: item }).click()
  }
  const json = JSON.parse(await saved(win, 'task.json', exportAs('Export as JSON')))
  expect(json.result.answer).toBe(ANSWER)
  expect(json.steps[0].picture).toMatch(/^data:image\/jpeg/)

  await saved(win, 'task.html', exportAs('Export as a web page'))
  const opened = win.app.waitForEvent('window')
  await win.app.evaluate(
    ({ BrowserWindow }, address) => new BrowserWindow({ width: 1000, height: 900 }).loadURL(address),
    pathToFileURL(join(win.errand.folder, 'task.html')).href,
  )
  const report = await opened
  await expect(report.getByRole('cell', { name: HOSTILE })).toBeVisible()
  await expect(report.locator('script, link, [onerror], [src]:not([src^="data:"])')).toHaveCount(0)
  await win.picture('export')
  await report.getByRole('link', { name: 'Pebble Bakery' }).click()
  await report.locator(':target').getByRole('link', { name: 'Step 2' }).click()
  await expect(report.getByRole('img', { name: 'The page after step 2' })).toBeVisible()
  await win.picture('export-timeline')
})

test('a CSV file and a screenshot are shown, and a program is never opened', async ({ win, site }) => {
  const url = site.page(ORDERS)
  site.route('/setup.sh', (_, response) => response.end('echo hello'))
  await win.withModel([
    () => ['navigate', { url }],
    ({ last }) => [
      ['extract', { format: 'csv' }],
      ['screenshot', {}],
      ['click', { target: refOf(last, 'Installer') }],
    ],
    finish('I saved 3 orders.'),
  ])
  await win.app.evaluate(({ shell }) => {
    const opened: string[] = []
    Object.assign(globalThis, { opened })
    shell.openPath = async (path) => (opened.push(path), '')
  })
  await win.run(`Save the orders at ${url}, with a screenshot and the installer`)
  const files = win.ui.getByRole('list', { name: 'Files' }).getByRole('listitem')
  await expect(files.nth(0).getByRole('cell', { name: 'Pebble Bakery' })).toBeVisible()
  await expect(files.nth(1).getByRole('img')).toHaveJSProperty('naturalWidth', 1280)
  await expect(files.nth(2).getByRole('button')).toHaveText(['Show in folder'])
  await checkScreen(win, 'result-files')

  await files.nth(0).getByRole('button', { name: 'Open' }).click()
  const refusal = await win.ui.evaluate(async () => {
    const [{ id: taskId }] = (await window.errand.call('getState', undefined)).tasks
    const { path } = (await window.errand.call('getTask', { taskId })).files[2]
    return window.errand.call('openFile', { taskId, path }).catch((error: Error) => error.message)
  })
  expect(refusal).toContain('setup.sh could be a program')
  expect(await win.app.evaluate(() => Reflect.get(globalThis, 'opened'))).toEqual([
    expect.stringMatching(/Orders\.csv$/),
  ])
})
