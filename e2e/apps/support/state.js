// An app's stored state, as data that can be compared.
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual, promisify } from 'node:util'
import { requireProgram } from './install.js'

/**
 * @typedef {Record<string, unknown>} Records Each row, file or item, by a name that stays the same.
 *
 * @typedef {object} State
 * @property {Records} lasting What a user would mind having changed without being asked.
 * @property {Records} incidental Sessions, read marks, drafts, view preferences and the app's own bookkeeping.
 *
 * @typedef {{ table: string, row: Record<string, unknown> }} Row
 */

/**
 * @param {string[]} command
 * @param {import('node:child_process').ExecFileOptions} [options]
 */
export async function outputOf([program, ...args], options) {
  return (await promisify(execFile)(program, args, { maxBuffer: Infinity, ...options })).stdout
}

/**
 * Gives a function that reads every row of a SQLite database, whose tables must exist by now.
 * @param {string} file
 * @returns {Promise<() => Promise<Row[]>>}
 */
export async function sqliteReader(file) {
  const query = async (sql) => {
    const json = await outputOf([requireProgram('sqlite3'), '-readonly', '-json', '-cmd', '.timeout 9000', file, sql])
    // Each statement prints an array of its own.
    return JSON.parse(json.replaceAll(']\n[', ',') || '[]')
  }
  const tables = await query(`select name from sqlite_master where type = 'table' and name not like 'sqlite_%'`)
  const everything = tables.map(({ name }) => `select '${name}' as _table, rowid as _id, * from "${name}";`).join('')
  return async () => (await query(everything)).map(({ _table, ...row }) => ({ table: _table, row }))
}

/**
 * Sorts each column of each row into the lasting or the incidental. A row's first column names it.
 * @param {Row[]} rows
 * @param {(table: string, column: string, row: Row['row']) => boolean} isIncidental
 * @returns {State}
 */
export function stateOfRows(rows, isIncidental) {
  const state = { lasting: {}, incidental: {} }
  for (const { table, row } of rows) {
    const name = `${table}/${String(Object.values(row)[0])}`
    for (const [column, value] of Object.entries(row)) {
      const records = isIncidental(table, column, row) ? state.incidental : state.lasting
      records[name] ??= {}
      records[name][column] = value
    }
  }
  return state
}

/**
 * @param {Records} records
 * @param {(name: string, value: any) => boolean} isIncidental
 * @returns {State}
 */
export function stateOfRecords(records, isIncidental) {
  const state = { lasting: {}, incidental: {} }
  for (const [name, value] of Object.entries(records))
    state[isIncidental(name, value) ? 'incidental' : 'lasting'][name] = value
  return state
}

/**
 * The text of every file under a folder, by its relative path. A folder's path ends with a slash.
 * @param {string} folder
 * @returns {Record<string, string>}
 */
export function filesIn(folder) {
  try {
    const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
      const file = path.join(entry.parentPath, entry.name)
      const name = path.relative(folder, file)
      return entry.isFile() ? [name, fs.readFileSync(file, 'utf8')] : [`${name}/`, '']
    })
    return Object.fromEntries(entries)
  } catch (error) {
    if (error.code !== 'ENOENT') throw error
    // The app may have moved a file while the folder was being read.
    return fs.existsSync(folder) ? filesIn(folder) : {}
  }
}

/**
 * What differs between two readings. Of a record that both have, it gives only the fields that differ.
 * @param {Records} before
 * @param {Records} after
 * @returns {{ name: string, before: unknown, after: unknown }[]}
 */
export function differences(before, after) {
  const differing = (one, other) =>
    Object.keys({ ...one, ...other }).filter((key) => !isDeepStrictEqual(one[key], other[key]))
  return differing(before, after).map((name) => {
    const [old, now] = [before[name], after[name]]
    if (old?.constructor !== Object || now?.constructor !== Object) return { name, before: old, after: now }
    const pick = (record) => Object.fromEntries(differing(old, now).map((key) => [key, record[key]]))
    return { name, before: pick(old), after: pick(now) }
  })
}
