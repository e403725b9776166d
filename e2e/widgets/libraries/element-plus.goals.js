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
    does('set a number', (you) => you.fill('Quantity', '12'), { quantity: 12 }),
  ],
  pickers: DATING,
  table: [readsRows('read every page', stock(47))],
  virtual: [readsRows('read virtual rows', stock(120))],
}
