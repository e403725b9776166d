import { stock } from '../support/data.js'
import { CHOOSING, DATING, SEARCHING, SLIDING, TOGGLING, WRITING } from '../support/form-goals.js'
import { does } from '../support/goals.js'
import { readsRows } from '../support/table-goals.js'

export const goals = {
  selects: [...CHOOSING, ...SEARCHING],
  controls: [
    ...TOGGLING,
    ...SLIDING,
    ...WRITING,
    does('set a number', (you) => you.fill('Seats', '3'), { seats: 3 }),
    does('step a number three times', (you) => you.click('increase', { count: 3 }), { seats: 4 }),
    does('hold a stepper until it stops', (you) => you.click('increase', { hold: 2000 }), { seats: 5 }),
  ],
  pickers: DATING,
  table: [readsRows('read every page', stock(47))],
  virtual: [readsRows('read virtual rows', stock(120))],
}
