import { answerWith } from '../support/routine-sites.ts'
import { startScriptedModel, type Turn } from '../support/scripted-model.ts'
import { expect, report, test, type App } from './fixtures.ts'

/** Has a scripted model do the task, and saves that as a routine. */
async function record(app: App, name: string, task: string, turns: Turn[], answer: string) {
  const model = await startScriptedModel([...turns, () => ['finish', { status: 'done', answer }]])
  const { id } = await report(app, ['run', task, '--model-url', model.url])
  return (await report(app, ['routine', 'save', name, '--task', id])).steps.slice(1)
}

test("a task's elements are learnt by row, heading and kind, and found again when they have moved", async ({
  headless,
  site,
}) => {
  const orders = [1041, 1042]
  const page = (label: string) => {
    const button = (id: string, name: string) =>
      `<button id=${id} onclick="record(id); this.after(' Opened')">${name}</button>`
    const rows = orders.map((number) => `<tr><td>${number}<td>Paid<td>${button(`row${number}`, 'Details')}`)
    return site.page(
      `<table><tr><th>Order<th>Status<th>${rows.join('')}</table>
      <section><h2>Billing</h2>${button('billing', 'Show')}</section><section><h2>Shipping</h2>${button('shipping', 'Show')}</section>
      ${button('map', label)}`,
      { path: '/learnt' },
    )
  }
  const url = page('View map')
  const clicks: Turn = () => ['#row1042', '#shipping', '#map'].map((target) => ['click', { target }])
  expect(
    await record(headless, 'Learnt', `Open order 1042 on ${url}`, [() => ['navigate', { url }], clicks], 'Done.'),
  ).toEqual(['Click "Details" in the row for "{item}"', 'Click "Show" under "Shipping"', 'Click "View map"'])

  // No words of the step fit the new label, so only what was learnt can lead to it.
  orders.unshift(1043)
  page('Display map')
  const replay = await report(headless, ['routine', 'run', 'Learnt', 'item=1041'])
  expect(replay).toMatchObject({ code: 0, answer: expect.stringContaining('found again'), usage: { modelCalls: 0 } })
  await expect.poll(() => site.records().slice(3)).toEqual(['row1041', 'shipping', 'map'])
})

test('a replay reads the table that the task read, and the line that it searched for', async ({ headless, site }) => {
  const state = { total: '$30.00', days: 'ten' }
  const table = (title: string, rows: string[]) =>
    `<h2>${title}</h2><table><tr><th>Order<th>Customer<th>Total${rows.join('')}<tfoot><tr><th>Order<th>Customer<th>Total</table>`
  const open = [1041, 1042, 1043, 1044].map((number) => `<tr><td>${number}<td>Pebble Bakery<td>$84.00`)
  const terms = answerWith(
    site,
    '/terms',
    () => `${'<p>These terms hold for every order.'.repeat(900)}<p>Goods may be returned within ${state.days} days.`,
  )
  const url = answerWith(
    site,
    '/tables',
    () =>
      table('Open', open) +
      table('Closed', ['<tr><td>1039<td>Foghorn Books<td>$12.50', `<tr><td>1040<td>Lantern Labs<td>${state.total}`]),
  )
  await record(
    headless,
    'Total',
    `What is the total of order 1040 on ${url}?`,
    [() => ['navigate', { url }]],
    'The total is $30.00.',
  )
  const search: Turn[] = [() => ['navigate', { url: terms }], () => ['find', { text: 'returned' }]]
  await record(headless, 'Terms', `How long have I to send goods back? See ${terms}`, search, 'Ten days.')

  Object.assign(state, { total: '$31.00', days: 'five' })
  expect((await report(headless, ['routine', 'run', 'Total'])).answer).toContain('| 1040 | Lantern Labs | $31.00 |')
  expect((await report(headless, ['routine', 'run', 'Terms'])).answer).toBe('Goods may be returned within five days.')
})
