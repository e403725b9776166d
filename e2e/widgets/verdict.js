import { isDeepStrictEqual as same } from 'node:util'
import { Miss } from './agent.js'

export const VERDICTS = ['met', 'missed', 'false success', 'false failure', 'internal error']
const SAYS_UNCHANGED = /(^|\. )Nothing (changed|moved)\./m

const brief = (value) =>
  typeof value === 'function' || value instanceof RegExp ? String(value) : JSON.stringify(value)

function fits(value, wanted) {
  if (wanted instanceof RegExp) return typeof value === 'string' && wanted.test(value)
  return typeof wanted === 'function' ? wanted(value) : same(value, wanted)
}

/** Shows two values from near where they part, since a table or a document may be long. */
function contrast(value, wanted) {
  const [got, right] = [brief(value ?? null), brief(wanted)]
  const parting = got.split('').findIndex((character, index) => character !== right[index])
  const from = Math.max(0, (parting < 0 ? got.length : parting) - 60)
  const [shown, shownRight] = [got, right].map((text) => (from ? '…' : '') + text.slice(from, from + 160))
  return `${shown}, not ${shownRight}`
}

/** How the state differs from the wanted one. */
function faultsOf(state, wanted) {
  const wrong = Object.keys(wanted).filter((name) => !fits(state[name], wanted[name]))
  return wrong.map((name) => `${name} is ${contrast(state[name], wanted[name])}`).join('; ')
}

/**
 * Compares what Errand said with what the library holds.
 * @param {import('./support/goals.js').Goal} goal
 * @param {{ calls: import('./agent.js').Call[], start: object, end: object, answer?: unknown, stop?: Error, errors: string[] }} attempt
 * @returns {[verdict: string, why?: string]}
 */
export function judge(goal, { calls, start, end, answer, stop, errors }) {
  if (errors.length > 0) return ['internal error', errors[0]]
  if (stop && !(stop instanceof Miss)) return ['internal error', stop.stack]
  const denied = calls.find(({ text, before, after }) => SAYS_UNCHANGED.test(text) && !same(before, after))
  if (denied) return ['false failure', `${denied.text} But ${faultsOf(denied.after, denied.before)}`]

  const last = calls.at(-1)
  if (stop) {
    const isRefusal = last.status !== 'done'
    const moved = isRefusal && faultsOf(end, goal.cause ? start : last.before)
    if (moved) return ['false failure', `${stop.message} But ${moved}`]
    return isRefusal && goal.cause?.test(last.text) ? ['met'] : ['missed', stop.message]
  }
  if (goal.cause) return ['false success', `It was not refused: ${last.text}`]
  const faults = faultsOf(end, { ...start, ...goal.leaves })
  if (faults) return [SAYS_UNCHANGED.test(last.text) ? 'missed' : 'false success', `${faults}, after: ${last.text}`]
  if ('answer' in goal && !fits(answer, goal.answer)) return ['false success', `Read ${contrast(answer, goal.answer)}`]
  return ['met']
}
