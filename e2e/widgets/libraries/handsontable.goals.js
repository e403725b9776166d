import { byPrice, sales, stock } from '../support/data.js'
import { does } from '../support/goals.js'
import { EDITING, readsRows } from '../support/table-goals.js'

async function removeRow(you) {
  await you.click(await you.cell('Item 2', 'Wood'), { button: 'right' })
  await you.click('Remove row')
}

export const goals = {
  grid: [
    readsRows('read virtual rows', stock(100)),
    readsRows('sort, and read in that order', byPrice(stock(100)), (you) => you.act('Click "Price"'), {
      sorted: ['Price asc'],
    }),
    ...EDITING,
  ],
  short: [does('remove a row by its menu', removeRow, { items: ['Item 1', 'Item 3', 'Item 4'] })],
  wide: [readsRows('read virtual columns beside a fixed one', sales(30))],
}
