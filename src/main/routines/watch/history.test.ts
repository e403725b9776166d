import { expect, test } from 'vitest'
import { describeChange, type Watch } from '../../../shared/routines/watch.ts'
import { refuseBadLimit, withReading, type Reading, type WatchState } from './history.ts'

function after(watch: Watch, readings: Reading[], pointedAt?: string): WatchState {
  return readings.reduce<WatchState>((state, each, at) => withReading(state, watch, each, at), {
    history: [],
    pointedAt,
  })
}

function newsOf(watch: Watch, readings: Reading[]): string[] {
  const { history } = after(watch, readings)
  return history.flatMap((each, at) => (each.isNews ? describeChange(each, history[at + 1]) : [])).toReversed()
}

test('a value is kept once for as long as it holds', () => {
  expect(after({ when: 'changes' }, ['Packed', 'Packed', 'Sent', 'Sent']).history).toMatchObject([
    { value: 'Sent', since: 2, checkedAt: 3, isNews: true },
    { value: 'Packed', since: 0, checkedAt: 1, isNews: false },
  ])
})

test.each<[Watch, Reading[], string[]]>([
  [{ when: 'is below', value: '20' }, ['$24', '$21', '$19', '$18', '$25', '$9'], ['$19, was $21', '$9, was $25']],
  [{ when: 'is below', value: '20' }, ['$19'], ['$19']],
  [{ when: 'is above', value: '1000' }, ['999,00 €', '1.299,00 €'], ['1.299,00 €, was 999,00 €']],
  [{ when: 'is below', value: '20' }, ['$24', 'Sold out', 'Soon', '$15'], ['Sold out, was $24', '$15, was Soon']],
  [{ when: 'is below', value: '2027-03-01' }, ['4 May 2027', '9 Feb 2027'], ['9 Feb 2027, was 4 May 2027']],
  [{ when: 'does not contain', value: 'sold out' }, ['Sold out', 'In stock', '3 left'], ['In stock, was Sold out']],
  [
    { when: 'changes' },
    [
      ['A', 'B'],
      ['B', 'A'],
      ['B', 'C'],
    ],
    ['2 rows. New: C. Gone: A'],
  ],
  [{ when: 'gains a row' }, [['A', 'B'], ['A'], ['A', 'A']], ['2 rows, was 1 row. New: A']],
  [{ when: 'is above', value: '1' }, [[], ['A'], ['A', 'B']], ['2 rows, was 1 row. New: B']],
  [{ when: 'contains', value: 'lima' }, [['Oslo'], ['Oslo', 'Lima']], ['2 rows, was 1 row. New: Lima']],
])('%j over %j tells of %j', (watch, readings, news) => {
  expect(newsOf(watch, readings)).toEqual(news)
})

test('a first check that differs from what was pointed at is doubted, and a later change is not', () => {
  const { history } = after({ when: 'changes' }, ['$10', '$12'], '$30')
  expect(history.map(({ doubt }) => doubt)).toEqual([undefined, expect.stringContaining('You pointed at "$30"')])
})

test('a limit must be a number or a date', () => {
  expect(() => refuseBadLimit({ when: 'is below', value: 'cheap' })).toThrow('give a number or a date')
  expect(() => refuseBadLimit({ when: 'is below', value: '$19.50' })).not.toThrow()
})
