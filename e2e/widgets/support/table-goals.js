import { reads } from './goals.js'

/**
 * The goal of reading a whole table, after any steps. A column that the library adds, as for checkboxes, is let be.
 * @param {string} name
 * @param {Record<string, unknown>[]} records
 * @param {import('./goals.js').Steps} [prepare]
 * @param {Record<string, unknown>} [leaves]
 */
export function readsRows(name, records, prepare, leaves) {
  const cellsOf = (record) => Object.keys(records[0]).map((column) => String(record[column]))
  const steps = async (you) => {
    await prepare?.(you)
    return (await you.rows()).map(cellsOf)
  }
  return reads(name, steps, records.map(cellsOf), leaves)
}

/** Edits a cell as a person does: a double click, the new text over the old, and Enter. */
export const retype = (row, column, text) => async (you) =>
  you.do(
    ['click', await you.cell(row, column), { double: true }],
    ['press', 'Control+A'],
    ['type', text],
    ['press', 'Enter'],
  )

export const fillCell = (row, column, text) => async (you) => you.fill(await you.cell(row, column), text)
