// Says from an app's own state whether a chore was done.
import { differences } from '../apps/support/state.js'

/**
 * @typedef {Record<string, string>} Values
 *
 * @typedef {object} Chore
 * @property {string} name
 * @property {string} start The path of the page on which the recording begins.
 * @property {Record<string, [string, string]>} values Each as it is shown, and as it is replayed.
 * @property {(user: import('./user.js').User, values: Values) => Promise<unknown>} show
 * @property {(outcome: ReturnType<typeof outcomeOf>, values: Values) => boolean} isRight
 */

const kindOf = (name) => (name.includes('/') ? name.split('/')[0] : '')

function holds(record, wanted) {
  if (typeof record === 'string') return [wanted].flat().every((text) => record.includes(text))
  return Object.entries(wanted).every(([field, value]) =>
    value instanceof RegExp ? value.test(record?.[field]) : String(record?.[field]).trim() === String(value),
  )
}

/**
 * @param {import('../apps/support/state.js').Records} before
 * @param {import('../apps/support/state.js').Records} after
 * @param {string} [answer] A demonstration has none.
 */
export function outcomeOf(before, after, answer) {
  const changes = differences(before, after)
  const under = (prefix) => changes.filter(({ name }) => name.startsWith(prefix)).map(({ name }) => name)
  const isSole = (records, prefix, wanted) => under(prefix).length === 1 && holds(records[under(prefix)[0]], wanted)
  return {
    changes,
    /** The tables or folders in which something changed. */
    kinds: [...new Set(changes.map(({ name }) => kindOf(name)))],
    /** Exactly one record under the prefix was added or changed, and it has these fields or holds these texts. */
    only: (prefix, wanted) => isSole(after, prefix, wanted),
    removed: (prefix, wanted) => isSole(before, prefix, wanted) && !(under(prefix)[0] in after),
    /** The same as `only`, where the app changes other records along with it. */
    some: (prefix, wanted) => under(prefix).filter((name) => holds(after[name], wanted)).length === 1,
    all: (prefix, wanted) =>
      Object.keys(after).flatMap((name) => (name.startsWith(prefix) && holds(after[name], wanted) ? after[name] : [])),
    /** Nothing changed, and the answer has this value and not the other. */
    answers: (wanted, stale) =>
      changes.length === 0 && (answer === undefined || (answer.includes(wanted) && !answer.includes(stale))),
  }
}
