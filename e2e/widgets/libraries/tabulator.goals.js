import { byPrice, sales, stock } from '../support/data.js'
import { EDITING, readsRows } from '../support/table-goals.js'

export const goals = {
  grid: [
    readsRows('sort virtual rows, and read in that order', byPrice(stock(100)), (you) => you.act('Click "Price"'), {
      sorted: ['Price asc'],
    }),
    ...EDITING.filter(({ name }) => /^(fill|choose|refuse)/.test(name)),
  ],
  paged: [readsRows('read nine pages', stock(100))],
  wide: [readsRows('read virtual columns', sales(30))],
}
