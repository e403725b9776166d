import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { commands } from '../support/commands.ts'
import type { Turn } from '../support/scripted-model.ts'
import { expect, test } from '../support/window.ts'

const calls =
  (name: string, args: object): Turn =>
  () => [name, args]
const finish = (answer: string) => calls('finish', { status: 'done', answer })

test('a figure from the model’s head goes back with the tools, and a file is a table', async ({ win, site }) => {
  const { start, until } = commands(win)
  const file = join(win.errand.folder, 'bills.csv')
  writeFileSync(file, 'Bill,Status,Amount\nGas,Paid,$40.10\nWater,Due,$12.00\nRent,Paid,$900.00\n')
  const model = await win.withModel([
    calls('navigate', { url: site.page('<p>Tea is $4.50, and a mug $12.25.') }),
    finish('Together they cost $16.75.'),
    calls('calculate', { expression: '$4.50 + $12.25' }),
    finish('Together they cost $16.75.'),
    calls('query_table', { filter: 'Status = Paid', compute: 'sum', column: 'Amount' }),
    calls('query_table', { where: 'Status = Paid', compute: 'sum', column: 'Amount' }),
    finish('The paid bills total $940.10.'),
  ])
  const told = (turn: number) => model.requests[turn]!.messages.at(-1)!.content
  const offered = (turn: number) => model.requests[turn]!.tools.map((tool) => tool.function.name)

  const first = await until(await start('What do tea and a mug cost?'), 'done')
  expect(first.result.marks).toMatchObject([{ verdict: 'computed', note: '$4.50 + $12.25' }])
  expect(offered(1)).not.toContain('calculate')
  expect(offered(2)).toContain('calculate')
  expect(told(2)).toContain('query_table or calculate')

  const second = await until(await start('What did the paid bills come to?', { files: [file] }), 'done')
  expect(told(5)).toContain('query_table takes table and where')
  expect(second.result.marks).toMatchObject([
    { verdict: 'computed', note: expect.stringContaining('$40.10 + $900.00') },
  ])
})
