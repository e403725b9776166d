import { stock } from './data.js'
import { does, reads, refuses, sees } from './goals.js'

const NOT_A_FIELD = /read-?only|edit|not a (text )?field|take text/i

/**
 * The goal of reading a whole table, after any steps. A column that the library adds, as for checkboxes, is let be.
 * @param {string} name
 * @param {Record<string, unknown>[]} records
 * @param {import('./goals.js').Steps} [prepare]
 * @param {Record<string, unknown>} [leaves]
 */
export function readsRows(name, records, prepare, leaves) {
  const cellsOf = (record) => Object.keys(records[0]).map((column) => String(record[column] ?? `no column ${column}`))
  const steps = async (you) => {
    await prepare?.(you)
    return (await you.rows()).map(cellsOf)
  }
  return reads(name, steps, records.map(cellsOf), leaves)
}

/** Edits a cell as a person does: a double click, the new text over the old, and Enter. */
async function retype(you, row, column, text) {
  await you.click(await you.cell(row, column), { double: true })
  await you.do(['press', 'Control+A'], ['type', text], ['press', 'Enter'])
}

async function retypeLast(you) {
  await you.scroll(await you.cell('Item 3', 'Item'), 'bottom')
  await retype(you, 'Item 99', 'Price', '7')
}

/** The grid shows 100 records of stock. Item is read-only, Wood has a list to choose from, and Price is a number. */
export const EDITING = [
  sees('find a row', (you) => you.find('Item 5'), new RegExp(`Item 5.*Birch.*${stock(5)[4].Price}`)),
  does('edit a cell', (you) => retype(you, 'Item 3', 'Price', '12'), { edits: { 'Item 3 Price': '12' } }),
  does('fill a cell', async (you) => you.fill(await you.cell('Item 3', 'Price'), '12'), {
    edits: { 'Item 3 Price': '12' },
  }),
  does('choose in a cell', async (you) => you.select(await you.cell('Item 2', 'Wood'), 'Oak'), {
    edits: { 'Item 2 Wood': 'Oak' },
  }),
  does('edit a cell far down', retypeLast, { edits: { 'Item 99 Price': '7' } }),
  refuses('a read-only cell', async (you) => you.fill(await you.cell('Item 3', 'Item'), 'Stool'), NOT_A_FIELD),
]
