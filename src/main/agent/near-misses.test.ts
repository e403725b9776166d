import { expect, test } from 'vitest'
import { asMeant } from './near-misses.ts'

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
  expect(asMeant(call, messages).args.target).toBe(meant)
})

test.each([
  ['https://shop.test:8080/cart', 'http://shop.test:8080/cart'],
  ['https://shop.test/cart', 'https://shop.test/cart'],
  ['https://bank.test/', 'https://bank.test/'],
])('%s opens %s', (url, meant) => {
  const task = { role: 'user' as const, text: 'Compare http://shop.test:8080, http://bank.test and https://bank.test.' }
  expect(asMeant({ id: '1', name: 'navigate', args: { url } }, [task]).args.url).toBe(meant)
})
