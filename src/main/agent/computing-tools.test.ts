import { expect, test } from 'vitest'
import { clausesOf } from '../../shared/tables/query.ts'
import { COMPUTING_TOOLS, requestOf } from './computing-tools.ts'
import { Toolbox } from './tools.ts'

const request = (args: object) => requestOf(COMPUTING_TOOLS.query_table.schema.parse(args))

test.each([
  ['Status = Paid|Sent; Total >= $1,000', '[Status] is [Paid] or [Sent] and [Total] is at least [$1,000]'],
  ["Status == 'Paid' AND Due < Mar 3, 2026", '[Status] is [Paid] and [Due] is below [Mar 3, 2026]'],
  ['Name = Ada and Sons and Is active != no', '[Name] is [Ada and Sons] and [Is active] is not [no]'],
  ['Status is Paid or Status is Sent', '[Status] is [Paid] or [Sent]'],
  ['"A = B" contains "x; y|z"', '[A = B] contains [x; y|z]'],
  ['Note = ""', '[Note] is []'],
])('where %s', (where, meaning) =>
  expect(clausesOf(request({ where }).query, (text) => `[${text}]`)).toEqual([`where ${meaning}`]),
)

test('arguments that are left empty mean nothing, and those that make no query are refused', () => {
  expect(request({ table: '', where: null, limit: 0, compute: 'count' })).toEqual({
    query: { does: 'count', columns: [] },
  })
  expect(() => request({ where: 'Paid' })).toThrow('is no condition')
  expect(() => request({ where: 'A = 1 or B = 2' })).toThrow('one column only')
  expect(() => request({ compute: 'sum' })).toThrow('give its column')
})

test('the tools come with the first table, and none of their arguments is required or nested', () => {
  const toolbox = new Toolbox()
  toolbox.noticeResult([{ kind: 'table', columns: ['A'], rows: 2, coverage: { end: 'no_pager' } }])
  expect(toolbox.takeFresh()).toEqual(['query_table', 'calculate'])
  const { properties, required } = toolbox.tools.at(-2)!.parameters
  expect(required).toBeUndefined()
  expect(new Set(Object.values(properties).map(({ type }) => type))).toEqual(new Set(['string', 'number']))
})
