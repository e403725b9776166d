import { expect, test } from 'vitest'
import { asMeant } from './near-misses.ts'
import { ShownPage } from './shown.ts'

const shown = new ShownPage()
const page = (version: number) => ({ kind: 'page', version, title: '', url: '' }) as const
const controls = (...names: [ref: number, name: string][]) =>
  ({ kind: 'lines', lines: [{ parts: names.map(([ref, name]) => ({ ref, role: 'button', name })) }] }) as const
shown.add([page(1), controls([1, 'Gone'])])
shown.add([page(2), controls([2, 'Export CSV'], [3, 'Open'], [4, 'Open'])])
// An article has the version of the snapshot before it, whose refs stay valid.
shown.add([page(2)])

test.each([
  ['Export CSV', '@2'],
  ['[button] "export csv"', '@2'],
  ['Open', 'Open'],
  ['Gone', 'Gone'],
  ['#export', '#export'],
])('%s means %s', (target, meant) => {
  const call = { id: '1', name: 'click', args: { target } }
  expect(asMeant(call, shown.controls, '').args.target).toBe(meant)
})

test.each([
  ['https://shop.test:8080/cart', 'http://shop.test:8080/cart'],
  ['https://shop.test/cart', 'https://shop.test/cart'],
  ['https://bank.test/', 'https://bank.test/'],
])('%s opens %s', (url, meant) => {
  const task = 'Compare http://shop.test:8080, http://bank.test and https://bank.test.'
  expect(asMeant({ id: '1', name: 'navigate', args: { url } }, [], task).args.url).toBe(meant)
})
