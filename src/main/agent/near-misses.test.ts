import { expect, test } from 'vitest'
import { withRefForName } from './near-misses.ts'

const PAGES = [
  'v1 "Old" http://a\n@1 [button] "Gone"',
  'v2 "New" http://b\n@2 [button] "Export CSV"\n|@3 "Open"|@4 "Open"|',
]

test.each([
  ['Export CSV', '@2'],
  ['[button] "export csv"', '@2'],
  ['Open', 'Open'],
  ['Gone', 'Gone'],
  ['#export', '#export'],
])('%s means %s', (target, meant) => {
  const call = { id: '1', name: 'click', args: { target } }
  const messages = PAGES.map((text) => ({ role: 'tool' as const, call, text }))
  expect(withRefForName(call, messages).args.target).toBe(meant)
})
