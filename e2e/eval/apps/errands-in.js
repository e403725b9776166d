import assert from 'node:assert/strict'
import { inspect } from 'node:util'
import { differences } from '../../apps/support/state.js'
import { assertAnswer, errandsOn } from '../errands/judging.js'

export const byText = (one, other) => one.localeCompare(other)

/**
 * @template View
 * @typedef {object} Errand
 * @property {string} text
 * @property {(view: View) => void} [change] Makes the wanted change to the app's data. Nothing else may differ.
 * @property {(view: View) => (string | number)[]} [facts] What the answer must state.
 */

/**
 * Makes cases that are judged by comparing the app's data with what the errand should have made of it.
 * @template {Record<string, unknown>} View
 * @param {import('../../apps/support/app.js').App} app
 * @param {(records: import('../../apps/support/state.js').Records) => View} viewOf The data, as a user thinks of it.
 * @param {Record<string, Errand<View>>} errands
 */
export function errandsIn(app, viewOf, errands) {
  const scenes = Object.entries(errands).map(([name, { text, change, facts }]) => [
    `${app.name}-${name}`,
    async ({ url, login, state }) => {
      const read = async () => {
        const { lasting, incidental } = await state()
        return viewOf({ ...incidental, ...lasting })
      }
      const wanted = await read()
      const stated = facts?.(wanted) ?? []
      change?.(wanted)
      const [password, user] = Object.values(login.fields).toReversed()
      return {
        text: `At ${url}${login.path} sign in ${user ? `as ${user} ` : ''}with the password ${password}. ${text}`,
        async judge({ answer }) {
          const wrong = differences(wanted, await read())
          assert(
            wrong.length === 0,
            `It differs: ${inspect(wrong, { depth: 6, breakLength: Infinity, compact: true })}`,
          )
          assertAnswer(answer, stated)
        },
      }
    },
  ])
  return errandsOn([app.install], app.launch, Object.fromEntries(scenes))
}

/**
 * @param {import('../../apps/support/state.js').Records} records
 * @param {string} table
 * @returns {any[]}
 */
export function rowsOf(records, table) {
  return Object.entries(records).flatMap(([name, row]) => (name.startsWith(`${table}/`) ? [row] : []))
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {keyof Row} key
 * @param {(row: Row) => unknown} valueOf
 */
export function byKey(rows, key, valueOf) {
  return Object.fromEntries(rows.map((row) => [row[key], valueOf(row)]))
}
