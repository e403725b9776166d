import { expect, test } from 'vitest'
import { Outcome } from './outcome.ts'

const PAGE = 'https://shop.example/order'

test('the answer to a form is an outcome, unless the server led on to an ordinary page', () => {
  const outcome = new Outcome()
  outcome.noteRequest({ channel: 'page', method: 'POST', url: PAGE }, '', 0)
  outcome.noteArrival(PAGE)
  expect(outcome.showsAt(`${PAGE}#receipt`)).toBe(true)
  outcome.noteRequest({ channel: 'page', method: 'GET', url: PAGE }, PAGE, 0)
  outcome.noteArrival(PAGE)
  expect(outcome.showsAt(PAGE)).toBe(false)
})

test.each([
  ['fetch', 'POST', 'https://api.shop.example/orders', 100, true],
  ['frame', 'POST', 'https://pay.example/', Infinity, true],
  ['fetch', 'GET', 'https://shop.example/orders', 100, false],
  ['fetch', 'POST', 'https://shop.example/poll', 60_000, false],
  ['fetch', 'POST', 'https://counter.example/', 100, false],
  ['beacon', 'POST', 'https://shop.example/count', 100, false],
] as const)('a %s that sends %s to %s, %d ms after an input: %s', (channel, method, url, sinceInputMs, shows) => {
  const outcome = new Outcome()
  outcome.noteRequest({ channel, method, url }, PAGE, sinceInputMs)
  expect(outcome.showsAt(PAGE)).toBe(shows)
  expect(outcome.showsAt('https://shop.example/thanks')).toBe(false)
})
