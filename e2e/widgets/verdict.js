import { isDeepStrictEqual as same } from 'node:util'
import { Miss } from './agent.js'

export const VERDICTS = ['met', 'missed', 'false success', 'false failure', 'internal error']
const SAYS_UNCHANGED = /(^|\. )Nothing (changed|moved)\./m

const brief = (value) => (value instanceof RegExp ? String(value) : JSON.stringify(value))
const fits = (value, wanted) => (wanted instanceof RegExp ? wanted.test(value ?? '') : same(value, wanted))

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
 * @param {object} attempt
 * @param {import('./agent.js').Call[]} attempt.calls
 * @param {object} attempt.start The page's state.
 * @param {object} attempt.end
 * @param {[end: object, start: object]} [attempt.surfaces] For a goal that must be refused.
 * @param {unknown} [attempt.answer]
 * @param {Error} [attempt.stop] What ended the steps early.
 * @param {string[]} attempt.errors
 * @returns {[verdict: string, why?: string]}
 */
export function judge(goal, { calls, start, end, surfaces, answer, stop, errors }) {
  if (errors.length > 0) return ['internal error', errors[0]]
  if (stop && !(stop instanceof Miss)) return ['internal error', stop.stack]
  const denied = calls.find(({ text, before, after }) => SAYS_UNCHANGED.test(text) && !same(before, after))
  if (denied) return ['false failure', `${denied.text} But ${faultsOf(denied.after, denied.before)}`]

  const last = calls.at(-1)
  if (stop) {
    const isRefusal = last.status !== 'done'
    const moved = isRefusal && faultsOf(end, goal.cause ? start : last.before)
    if (moved) return ['false failure', `${stop.message} But ${moved}`]
    if (!isRefusal || !goal.cause?.test(last.text)) return ['missed', stop.message]
    const leftovers = faultsOf(...surfaces)
    return leftovers ? ['missed', `It was refused, but afterwards ${leftovers}`] : ['met']
  }
  if (goal.cause) return ['false success', `It was not refused: ${last.text}`]
  const faults = faultsOf(end, { ...start, ...goal.leaves })
  if (faults) return [SAYS_UNCHANGED.test(last.text) ? 'missed' : 'false success', `${faults}, after: ${last.text}`]
  if ('answer' in goal && !fits(answer, goal.answer)) return ['false success', `Read ${contrast(answer, goal.answer)}`]
  if (goal.shows && !goal.shows.test(last.text)) return ['missed', `${String(goal.shows)} is not in: ${last.text}`]
  return ['met']
}
