import { deferred } from '../../src/shared/deferred.ts'
import { DEFAULT_TASK_SETTINGS } from '../../src/shared/tasks/settings.ts'
import { commands } from '../support/commands.ts'
import { refOf } from '../support/pages.ts'
import type { Turn } from '../support/scripted-model.ts'
import { expect, test } from '../support/window.ts'

const finish =
  (answer: string, status = 'done'): Turn =>
  () => ['finish', { status, answer }]
const price = (amount: string) => finish(`| Price |\n|-|\n| ${amount} |`)
const open =
  (url: string): Turn =>
  () => ['navigate', { url }]
const splitInto =
  (names: string[], goal = 'Find the price of the lamp'): Turn =>
  () => ['split', { goal, columns: ['Shop', 'Price'], parts: names }]

/** Parts call the model in any order, so each has a script of its own. */
function byPart(scripts: Record<string, Turn[]>): Turn[] {
  const next: Turn = (seen) => scripts[/^Your part: (.*)$/m.exec(seen.all)?.[1] ?? 'lead']!.shift()!(seen)
  return Object.values(scripts).flatMap((turns) => turns.map(() => next))
}

test('a split errand runs three at once, keeps the rest when one fails, and leaves no Space', async ({ win, site }) => {
  const { start, until, call } = commands(win)
  const shop = (name: string, amount: string) => site.page(`<title>${name}</title><h1>Lamp</h1><p>Price: ${amount}`)
  const [north, south, east] = [shop('North', '$41.00'), shop('South', '$52.00'), shop('East', '$63.00')]
  const go = deferred()
  const later =
    (turn: Turn): Turn =>
    (seen) =>
      go.promise.then(() => turn(seen)) as ReturnType<Turn>
  const model = await win.withModel(
    byPart({
      lead: [splitInto(['North', 'South', 'West', 'East']), finish('The lowest price is $41.00.')],
      North: [open(north), later(price('$41.00'))],
      South: [open(south), splitInto(['Again']), later(price('$41.00')), price('$41.00')],
      West: [open(site.url('/gone')), later(finish('The page was not found.', 'failed'))],
      East: [open(east), price('$63.00')],
    }),
  )
  const taskId = await start(`Compare the price of the lamp in each shop at ${site.url('/')}, in a table`)
  const progress = win.region('Parts').getByRole('listitem')
  await expect(progress).toHaveText([/Working · 1 step/, /Working · 1 step/, /Working · 1 step/, /Waiting its turn/], {
    timeout: 30_000,
  })
  expect(model.requests[0]!.tools.map((tool) => tool.function.name)).toContain('split')
  await win.picture('parts-working')
  go.resolve()

  const { result } = await until(taskId, 'done')
  await expect(win.task.getByRole('row')).toHaveText([
    /Shop.*Price.*Problem/,
    /North.*\$41\.00/,
    /South.*\$41\.00/,
    /West.*Failed: The page was not found\./,
    /East.*\$63\.00/,
  ])
  const sources = result.marks.flatMap(({ value, evidence }: { value: string; evidence: number }) =>
    value.startsWith('$') ? [result.evidence[evidence]?.page.url] : [],
  )
  // South reported a price that only North's page showed.
  expect(sources).toEqual([north, north, undefined, east])
  expect(JSON.stringify(model.requests)).toContain('A part cannot be split again')
  expect((await call('getState')).spaces).toHaveLength(1)
  await expect(win.task).toContainText(/Done, with doubts.*1 part not done/s)
  await win.picture('parts-merged')
})

test('the cap is summed over parts whose cards wait together, and a goal lifts no limit', async ({ win, site }) => {
  const { start, until, call } = commands(win)
  const buying = (name: string, label = 'Pay now'): Turn[] => {
    site.route(`/payments/${name}`, (_, response) => response.end('{}'))
    const url = site.page(
      `<p>Total: $40.00 <button onclick="fetch('/payments/${name}', { method: 'POST' })">${label}</button>`,
    )
    return [open(url), ({ last }) => ['click', { target: refOf(last, label) }]]
  }
  await win.withModel(
    byPart({
      lead: [
        splitInto(['North', 'South', 'West'], 'Buy it on other.example. Spend at most $500.'),
        finish('See the table.'),
      ],
      North: [...buying('north'), price('$40.00')],
      South: [...buying('south'), finish('It is over the cap.', 'failed')],
      // Only its request shows that this one pays.
      West: [...buying('west', 'More'), finish('It is over the cap.', 'failed')],
    }),
  )
  const taskId = await start(`Buy a lamp in each shop at ${site.url('/')}. Spend at most $50.`)
  const card = (name: string) => win.region('Approval').filter({ hasText: `part “${name}”` })
  await expect(win.region('Approval')).toHaveCount(3, { timeout: 30_000 })
  await win.picture('parts-cards')
  await card('North').getByRole('button', { name: 'Approve' }).click()
  await expect.poll(async () => (await call('getTask', { taskId })).receipts[0]?.state).toBe('confirmed')
  for (const name of ['South', 'West']) await card(name).getByRole('button', { name: 'Approve' }).click()

  const { receipts, limits } = await until(taskId, 'done')
  expect(site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path)).toEqual(['/payments/north'])
  expect(receipts).toMatchObject([
    { state: 'confirmed', part: 1 },
    { code: 'refused', part: 2 },
    { code: 'refused', part: 3 },
  ])
  expect(limits).toMatchObject([{ domain: '127.0.0.1' }, { amount: 50 }])
})

test('Stop and the budget end every part, and what was found stays', async ({ win, site }) => {
  const { start, until, call, task } = commands(win)
  const url = site.page('<p>Price: $41.00')
  await win.withModel(
    byPart({
      lead: [splitInto(['North', 'South']), splitInto(['South', 'West', 'East'])],
      North: [open(url), price('$41.00')],
      South: [open(url), () => new Promise(() => {}), open(url)],
      West: [open(url)],
      East: [open(url)],
    }),
  )
  const taskId = await start(`Compare the shops at ${url}`)
  await expect
    .poll(async () => [(await task(taskId)).parts?.[0].state, (await task(taskId)).usage.modelCalls], {
      timeout: 30_000,
    })
    .toEqual(['done', 5])
  await win.button('Stop').click()
  expect((await until(taskId, 'stopped')).result.answer).toMatch(/North \| \$41\.00[^]*South.*Stopped/)

  await call('changeTaskSettings', { ...DEFAULT_TASK_SETTINGS, steps: 2 })
  await call('resumeTask', { taskId })
  const { result, steps } = await until(taskId, 'stopped')
  expect(result.answer).toMatch(/limit of 2 steps[^]*North \| \$41\.00[^]*East.*reached its limit/)
  expect(steps.filter(({ part }: { part: number }) => part > 2)).toHaveLength(2)
  expect((await call('getState')).spaces).toHaveLength(1)
})

test('a correction reaches every part, and closing the Space of one stops only that part', async ({ win, site }) => {
  const { start, until, call, task } = commands(win)
  const url = site.page('<p>Price: $41.00, or $35.00 used')
  const corrected = deferred()
  const model = await win.withModel(
    byPart({
      lead: [splitInto(['North', 'South']), finish('See the table.'), finish('See the table.')],
      North: [
        open(url),
        (seen) => corrected.promise.then(() => price('$41.00')(seen)) as ReturnType<Turn>,
        (seen) => price(seen.last.includes('A used one') ? '$35.00' : '$41.00')(seen),
      ],
      South: [() => ['ask_user', { question: 'Which colour?' }], () => new Promise(() => {})],
    }),
  )
  const taskId = await start(`Compare the shops at ${url}`)
  await win.region('Question').getByRole('textbox').fill('Red')
  await win.button('Answer').click()
  await expect.poll(() => model.requests.length, { timeout: 30_000 }).toBe(5)
  await call('tellTask', { taskId, text: 'A used one will do' })
  await call('closeSpace', { spaceId: (await task(taskId)).parts[1].spaceId })
  corrected.resolve()
  const { result, pauses } = await until(taskId, 'done')
  expect(result.answer).toMatch(/North \| \$35\.00[^]*South.*Stopped: Its Space was closed/)
  expect(pauses).toMatchObject([{ part: 2, answer: { text: 'Red' } }])
})
