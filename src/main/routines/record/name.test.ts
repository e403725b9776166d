import { expect, test } from 'vitest'
import { nameFor } from './record.ts'

test.each([
  ['find the price of the desk lamp. Then tell me.', 'Find the price of the desk lamp'],
  [
    'Open the orders dashboard at https://shop.example/orders, filter the orders that came in yesterday, and export them as a file',
    'Open the orders dashboard at shop.example, filter the orders that came in yesterday',
  ],
  [
    'Look up the opening hours of the central library on public holidays and write them into the shared calendar',
    'Look up the opening hours of the central library on public holidays',
  ],
  ['word '.repeat(40), `W${'word '.repeat(18).slice(1).trim()}…`],
])('a name ends with a clause: %s', (text, name) => expect(nameFor(text)).toBe(name))
