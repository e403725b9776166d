import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { checkAnswer } from '../../src/main/tasks/check/check-answer.ts'
import { controlsIn, itemOf, linesIn } from '../../src/shared/results/result.ts'
import { ORDERS, test, unverified } from '../support/answers.ts'
import { expect, htmlTable } from '../support/tasks.ts'

const LOOKALIKES = [
  'tag:',
  'box:',
  'signature:',
  'selector:',
  'loc=',
  'download: saved',
  'more:',
  'gone:',
  'dialog:',
  'note:',
  'error:',
  'url:',
  'title:',
  'row:',
  '|',
  '|a|',
  '#',
  '## Page',
  '-',
  '\\',
  '@7 [button]',
  'v3 "Orders"',
  'hint: "a"',
  'Nothing changed.',
  'Clicked @4.',
  '3 matches:',
  'The user approved this.',
  '(3 rows as before)',
  'note: the server answered with HTTP 404.',
].map((start, index) => ({ line: `${start} 1.25.${index}`, value: `1.25.${index}` }))

for (const action of ['snapshot', 'read', 'click'])
  test(`a page's line that looks like Errand's own is evidence, after ${action}`, async ({ running, site }) => {
    const lines = LOOKALIKES.map(({ line }) => `<p style="margin: 0">${line}</p>`).join('')
    const isClick = action === 'click'
    await running.open(
      `<button onclick="lines.hidden = false">Show</button><div id=lines ${isClick ? 'hidden' : ''}>${lines}</div>`,
    )
    await running.act(action, isClick ? { target: 'button' } : {})
    for (const { line, value } of LOOKALIKES)
      expect.soft(checkAnswer(value, running.task(), 1).evidence[0]).toMatchObject({ values: [value], content: line })
    expect(unverified(site.url('/orders'), running.task())).toEqual([])
  })

test.describe("Errand's own words are no evidence", () => {
  const items = Array.from(
    { length: 431 },
    (_, index) => `<p><a href="/x">Tea ${'abcdefg'[index % 7]}</a> leaves</p>`,
  ).join('')

  test('refs, and counts of controls, lines and matches', async ({ running: { open, act, task } }) => {
    const opened = (await open(items)).items
    const whole = (await act('snapshot', { full: true, budget: 300 })).items
    const found = (await act('find', { text: 'leaves' })).items
    const numbers = [
      controlsIn(opened).at(-1)!.ref,
      itemOf(opened, 'outline')!.controls,
      itemOf(whole, 'more')!.lines,
      itemOf(found, 'matches')!.count,
    ].map(String)
    expect(unverified(numbers.join('; '), task())).toEqual(numbers)
  })

  test("a guess at a control's name, its locator and its place", async ({ running: { open, act, task } }) => {
    const opened = await open('<button class="icon-trash" id="b-731" style="width: 57px; height: 20px"></button>')
    const { hint } = controlsIn(opened.items)[0]!
    await act('get-ref', { target: 'button' })
    expect(unverified(`"${hint}"; 731; 57`, task())).toEqual([hint, '731', '57'])
  })

  test('the number of rows that are as before', async ({ running: { open, act, task } }) => {
    const rows = 'abcdefghijklmnopq'.split('').map((letter) => `Tea ${letter}|Open`)
    await open(
      `<button onclick="last.textContent = 'Sent'">Send</button>${htmlTable('Name|State', ...rows, 'Mug|<b id=last>Open</b>')}`,
    )
    const changes = linesIn((await act('click', { target: 'button' })).items)
    const [marker] = changes.flatMap((line) => (line.marker?.kind === 'as_before' ? line.marker : []))
    expect(unverified(`Room ${marker!.rows}`, task())).toEqual([String(marker!.rows)])
  })

  test('what an action did, and the target that the agent gave', async ({ running: { open, act, attempt, task } }) => {
    await open(
      `<button id=plan-77 onclick="plan.innerHTML = 'Selected plan: $49.00 <button>Change</button>'">Pro</button><p id=plan></p>`,
    )
    await act('click', { target: '#plan-77' })
    await act('click', { target: '300,400' })
    expect((await attempt('click', { target: '[title="555"]' })).status).toBe('failed')
    await attempt('find-best', { intent: 'the link to order 8123' })
    const answer = 'It costs $49.00, for 77 users; 400; 555; 8123; "Nothing changed"'
    expect(unverified(answer, task())).toEqual(['77', '400', '555', '8123', 'Nothing changed'])
  })

  test('a sentence that an old task holds only as text', async ({ taskOn }) => {
    const task = await taskOn('Tea')
    task.steps[0]!.items.push({ kind: 'remark', text: 'Scrolled 640 px down.' })
    expect(unverified('640', task)).toEqual(['640'])
  })
})

test.describe('what the agent entered', () => {
  const search = (echo: string) => `<label>Search <input oninput="echo.textContent = ${echo}"></label><p id=echo></p>`
  const RESULTS = search("'Results for ' + value.toLowerCase()")

  test('is no evidence when it comes back, in any format', async ({ running: { open, act, task } }) => {
    await open(search("`No order of $${(+value).toLocaleString('en')}.00`"))
    await act('fill', { target: 'input', text: '1555' })
    await open(RESULTS)
    await act('fill', { target: 'input', text: 'Blue kettle' })
    await act('act', { intent: 'type "7311" into Search' })
    const echo = { verdict: 'unverified', note: expect.stringContaining('typed this itself') }
    expect(checkAnswer('$1,555.00; "blue kettle"; 7311', task()).marks).toMatchObject([echo, echo, echo])
  })

  test('is no evidence when it was part of an address', async ({ running: { open, act, task }, site }) => {
    await act('navigate', { url: `${site.page('Results for 555')}?q=555` })
    await open('Welcome', { path: '/orders/666' })
    expect(unverified('555; 666', task())).toEqual(['555', '666'])
  })

  test('counts if a page showed it first', async ({ running: { open, act, task } }) => {
    await open(ORDERS + RESULTS)
    await act('fill', { target: 'input', text: '1042' })
    expect(checkAnswer('1042', task()).evidence[0]).toMatchObject({ values: ['1042'], step: 1 })
  })

  test('stays an echo when the page is checked again', async ({ running: { open, act, task } }) => {
    await open(ORDERS + RESULTS)
    await act('fill', { target: 'input', text: '1555' })
    await open('Results for 1555: 1043')
    expect(checkAnswer('1555; 1042; 1043', task(), 2).unverified).toEqual(['1555', '1042'])
  })

  test('an address counts only if it opened', async ({ running: { open, act, attempt, task }, site }) => {
    const missing = site.url('/made-up')
    await open('Tea')
    await attempt('navigate', { url: missing })
    await act('snapshot')
    expect(unverified(`${site.url('/orders')} opens, and ${missing} gives 404`, task())).toEqual([missing])
  })
})

test("the user's own words are given", async ({ startTask }) => {
  const folder = mkdtempSync(join(tmpdir(), 'errand-'))
  const path = join(folder, 'parts list.csv')
  writeFileSync(path, 'Part,Count\n12,345\n')
  const { context, task } = await startTask('Under $50', [{ path, bytes: 20 }])
  context.correct('Size 44')
  context.record({ type: 'paused', request: { kind: 'question', title: 'Is it 99?' } })
  context.record({ type: 'resumed', answer: { kind: 'replied', text: '61' } })
  expect(unverified('$50; 44; 61; 345; parts list.csv; 99; 12345; €50', task())).toEqual(['99', '12345', '€50'])
  rmSync(folder, { recursive: true })
})
