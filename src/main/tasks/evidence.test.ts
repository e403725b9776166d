import { expect, test } from 'vitest'
import type { Step } from '../../shared/task.ts'
import { checkAnswer } from './evidence.ts'

const page = { url: 'https://shop.test/orders', title: 'Orders' }
const step = (output: string, state: Step['state'] = 'ok'): Step => ({
  number: 1,
  action: 'navigate',
  summary: '',
  state,
  output,
  page,
})
const SNAPSHOT =
  'v3 "Orders" https://shop.test/orders\n|@77 "1042"|Pebble Bakery|$1,284.00|\nbelow: 3 screens, 41 controls'
const check = (answer: string, ...more: Step[]) =>
  checkAnswer(answer, { steps: [step(SNAPSHOT), ...more], files: [], text: 'Orders since 2026' })

test('a value that a page showed links to its line, however it is formatted', () => {
  const { evidence, unverified } = check('Order **1042** came to 1284 dollars in 2026: https://shop.test/orders.')
  expect(unverified).toEqual([])
  expect(evidence).toContainEqual({ values: ['1042', '1284'], excerpt: '|"1042"|Pebble Bakery|$1,284.00|', page })
})

test.each([
  ['Order 104', '104'],
  ['It cost $284', '284'],
  ['It cost $1,284.50', '1,284.50'],
  ['There are 77', '77'],
  ['There are 41', '41'],
  ['See https://shop.test/order', 'https://shop.test/order'],
  ['|Customer|\n|-|\n|Pebble Cafe|', 'Pebble Cafe'],
  ['It is in /home/files/orders.csv', '/home/files/orders.csv'],
])('%s is not backed', (answer, value) => expect(check(answer).unverified).toEqual([value]))

test('an error that repeats what the model typed is no evidence', () => {
  expect(check('Order 555', step('Nothing matches "555".', 'failed')).unverified).toEqual(['555'])
})
