import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { MenuItem } from 'electron'
import { parse } from '../../src/main/browser/documents/formats/parse.ts'
import { paragraph, wordFileOf } from '../../src/main/browser/documents/formats/test-support.ts'
import { tableFile } from '../../src/main/store/table-file.ts'
import { commands } from '../support/commands.ts'
import { pdfOf } from '../support/pdf.ts'
import { startScriptedModel, type Turn } from '../support/scripted-model.ts'
import { expect, test, type ErrandWindow } from '../support/window.ts'

const finish =
  (answer: string): Turn =>
  () => ['finish', { status: 'done', answer }]

async function ask(win: ErrandWindow, text: string) {
  await win.ui.getByRole('textbox', { name: 'Task', exact: true }).fill(text)
  await win.button('Ask').click()
}

async function tableIn(path: string) {
  return parse({ bytes: readFileSync(path), name: path })
}

test('a question about two tabs takes one call and no Space, and can be followed up', async ({ win, site }) => {
  const { call, until } = commands(win)
  const spacesSeen: number[] = []
  const model = await win.withModel([
    async () => {
      spacesSeen.push((await call('getState')).spaces.length)
      return ['finish', { status: 'done', answer: 'The Desk Lamp is $48.00 and the Floor Lamp is $95.00.' }]
    },
    finish('It has a warranty of 24 months.'),
  ])
  const watching = `<script>for (const type of ['click', 'keydown', 'input', 'scroll', 'pagehide']) addEventListener(type, () => record(type), true)</script>`
  const secrets = '<p>Card 4012 8888 8888 1881</p><input type=password value=hunter2-secret>'
  await win.browseTo(
    site.page(`<title>Desk Lamp</title><h1>Desk Lamp</h1><p>$48.00</p>${secrets}${watching}`, { path: '/desk' }),
  )
  await win.tab('/desk')
  const floor =
    '<title>Floor Lamp</title><h1>Floor Lamp</h1><p style="margin-top:200vh">$95.00</p><footer>Warranty: 24 months</footer>'
  await call('newTab', { address: site.page(floor, { path: '/floor' }) })
  await win.tab('/floor')

  await win.button('Ask about tabs').click()
  await win.picture('ask-menu')
  await win.ui.getByRole('menuitem', { name: 'All 2 tabs' }).click()
  await win.picture('ask-composer')
  await ask(win, 'What do the lamps cost?')
  await expect(win.region('Result')).toContainText('seen on a page')
  await win.picture('ask-result')
  const { tasks, spaces } = await call('getState')
  const task = await until(tasks[0].id, 'done')
  expect(task).toMatchObject({ usage: { modelCalls: 1 }, result: { unverified: [] } })
  expect([spacesSeen, spaces.length, spaces[0].tabs.length, site.records()]).toEqual([[1], 1, 2, []])
  expect(JSON.stringify([model.requests, task])).not.toMatch(/4012 8888|hunter2/)

  // What the tab shows later was not asked about.
  await win.browseTo(site.page('<p>My diary', { path: '/diary' }))
  await win.tab('/diary')
  await call('tellTask', { taskId: task.id, text: 'And the warranty?' })
  expect(await until(task.id, 'done')).toMatchObject({ usage: { modelCalls: 2 }, result: { unverified: [] } })
  expect(JSON.stringify(model.requests[1])).toContain('Warranty: 24 months')
  expect(JSON.stringify(model.requests[1])).not.toContain('diary')
})

test('a question about a selection sends only that, and may go on to browse', async ({ win, site }) => {
  const { call, until } = commands(win)
  const other = site.page('<p>The fee is $7.50', { path: '/fees' })
  const model = await win.withModel([() => ['navigate', { url: other }], finish('It is $7.50.')])
  await win.browseTo(
    site.page('<title>Terms</title><p id=part>A late fee applies</p><p>Something private', { path: '/terms' }),
  )
  const page = await win.tab('/terms')
  await win.app.evaluate(({ Menu }) => {
    Menu.prototype.popup = function (this: { items: MenuItem[] }) {
      this.items.find(({ label }) => label === 'Ask about the selection')!.click()
    }
  })
  await page.locator('#part').selectText()
  await page.locator('#part').click({ button: 'right', position: { x: 20, y: 8 } })
  await expect(win.ui.getByRole('list', { name: 'With this task' })).toContainText('A late fee applies')
  await win.picture('ask-selection')
  await ask(win, 'How much is that?')
  await expect(win.region('Result')).toContainText('$7.50')
  const { tasks, spaces } = await call('getState')
  expect((await until(tasks[0].id, 'done')).result.unverified).toEqual([])
  expect(spaces.map(({ tabs }: { tabs: { url: string }[] }) => tabs.map(({ url }) => url))).toEqual([
    [page.url()],
    [other],
  ])
  expect(JSON.stringify(model.requests)).not.toContain('Something private')
  const offered = model.requests.map(({ tools }) => tools.map((tool) => tool.function.name))
  expect(offered).toEqual([['navigate', 'finish'], expect.arrayContaining(['click', 'ask_user'])])
})

test('attached files are answered from, cut to fit, computed on, or refused with the cause', async ({ errand }) => {
  test.setTimeout(120_000)
  const run = async (text: string, files: Record<string, string | Uint8Array>, ...turns: Turn[]) => {
    const model = await startScriptedModel(turns)
    const attach = Object.entries(files).flatMap(([name, content]) => {
      writeFileSync(join(errand.folder, name), content)
      return ['--attach', join(errand.folder, name)]
    })
    const { stdout } = await errand.cli(['run', text, ...attach, '--model-url', model.url, '--json'])
    return { ...JSON.parse(stdout), calls: model.requests.length + model.sideQuestions.length }
  }
  const lease = wordFileOf(paragraph('The rent is $950.00 a month.'))
  const both = { 'lease.docx': lease, 'bill.pdf': pdfOf([['Water: $31.20']]) }
  const answer = 'Rent is $950.00 and water is $31.20.'
  expect(await run('What do I pay?', both, finish(answer))).toMatchObject({
    status: 'done',
    answer,
    unverified: [],
    calls: 1,
  })

  const rows = Array.from({ length: 3000 }, (_, at) => [
    `A-${at}`,
    at % 2 ? 'Paid' : 'Open',
    at === 2222 ? '$77.25' : '$2.00',
  ])
  const orders = { 'orders.xlsx': await tableFile([['Order', 'Status', 'Total'], ...rows], 'xlsx') }
  const found = await run('What is the total of A-2222?', orders, finish('A-2222 is $77.25.'))
  expect(found).toMatchObject({ status: 'done', unverified: [], calls: 1 })
  expect(found.answer).toMatch(/too long for the model.* of its 3,002 lines/)
  const tooLong: Turn = () => Promise.reject(new Error('The request exceeds the maximum context length.'))
  const picky: Turn = (seen) => (seen.all.length > 5000 ? tooLong(seen) : finish('A-2222 is $77.25.')(seen))
  const shrunk = await run('What is the total of A-2222?', orders, ...Array.from({ length: 12 }, () => picky))
  expect(shrunk).toMatchObject({ status: 'done', unverified: [] })
  expect(shrunk.calls).toBeGreaterThan(1)
  const sum: Turn = () => ['query_table', { where: 'Status = Paid', compute: 'sum', column: 'Total' }]
  const summed = await run('What do the paid orders total?', orders, sum, finish('The paid orders total $3,000.00.'))
  expect(summed).toMatchObject({ status: 'done', unverified: [], calls: 2 })

  const saved = await run(
    'Put the rent into an Excel file',
    { 'lease.docx': lease },
    finish('|Item|Cost|\n|-|-|\n|rent|$950.00|'),
  )
  expect(await tableIn(saved.files[0].path)).toMatchObject({ blocks: [{}, { rows: [['rent', '$950.00']] }] })

  const refused = await run('What do I pay?', { 'cut.docx': lease.slice(0, 200) })
  expect(refused).toMatchObject({ status: 'failed', answer: expect.stringContaining('it is damaged'), calls: 0 })
})

test('the agent saves a table for Excel, and reads what it downloaded and no other file', async ({ win, site }) => {
  const { call, start, until } = commands(win)
  const other = join(win.errand.folder, 'diary.txt')
  writeFileSync(other, 'Private')
  const bill = site.route('/bill.pdf', (_, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment' }).end(pdfOf([['Cover'], ['Amount due: $31.20']])),
  )
  const url = site.page(
    '<title>Shop</title><table><tr><th>Item<th>Cost<tr><td>=1+1<td>$4.50<tr><td>Rug<td>$9.00</table>',
  )
  const model = await win.withModel([
    () => ['navigate', { url }],
    () => ['extract', { format: 'xlsx' }],
    () => ['navigate', { url: bill, download: true }],
    () => ['read_file', { name: other }],
    () => ['read_file', { name: 'bill.pdf', find: 'due' }],
    finish('$31.20 is due.\n\n|Item|Cost|\n|-|-|\n|Rug|$9.00|'),
  ])
  await win.run(`What is due at ${url}?`)
  await expect(win.region('Result')).toContainText('$31.20')
  const task = await until((await call('getState')).tasks[0].id, 'done')
  expect(task.result.unverified).toEqual([])
  expect(model.requests[4]!.messages.at(-1)!.content).toContain('only these files')
  const rows = [
    ['=1+1', '$4.50'],
    ['Rug', '$9.00'],
  ]
  expect(await tableIn(task.files[0].path)).toMatchObject({ blocks: [{}, { rows }] })

  const chosen = join(win.errand.folder, 'table.xlsx')
  await win.chooseFile(chosen)
  await win.button('Save for Excel').first().click()
  await expect(win.ui.getByText('Saved table.xlsx')).toBeVisible()
  await win.picture('save-for-excel')
  expect(await tableIn(chosen)).toMatchObject({ blocks: [{}, { rows: rows.slice(1) }] })
  // A large sheet is packed in a thread, whose code must survive the build.
  const many = Array.from({ length: 5000 }, (_, at) => [`Item ${at}`, `$${at}.50`])
  await call('saveTable', { taskId: task.id, format: 'xlsx', rows: [['Item', 'Cost'], ...many] })
  expect(await tableIn(chosen)).toMatchObject({ blocks: [{}, { rows: many }] })

  const routine = await call('saveTaskAsRoutine', { taskId: task.id })
  expect(JSON.stringify(routine)).toContain('as Excel')
  const replayed = await until(await start(`Open ${url}\nSave the table as Excel`), 'done')
  expect(await tableIn(replayed.files[0].path)).toMatchObject({ blocks: [{}, { rows }] })
})
