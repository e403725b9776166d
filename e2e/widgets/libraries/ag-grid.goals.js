import { byPrice, sales, stock } from '../support/data.js'
import { does } from '../support/goals.js'
import { EDITING, readsRows } from '../support/table-goals.js'

const SEVENS = stock(100).filter(({ Item }) => Item.includes('7'))

export const goals = {
  grid: [
    readsRows('read virtual rows', stock(100)),
    readsRows('sort, and read in that order', byPrice(stock(100)), (you) => you.act('Click "Price"'), {
      sorted: ['Price asc'],
    }),
    readsRows('filter, and read what is left', SEVENS, (you) => you.fill('[textbox] Item', '7'), {
      shown: SEVENS.length,
    }),
    does('select a row', async (you) => you.check(await you.inRow('Item 4', '[checkbox]')), { selected: ['Item 4'] }),
    ...EDITING,
  ],
  paged: [readsRows('read virtual rows on five pages', stock(100))],
  wide: [readsRows('read virtual columns beside a pinned one', sales(30))],
}
