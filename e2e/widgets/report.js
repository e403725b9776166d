import { VERDICTS } from './verdict.js'

/** @typedef {import('./attempt.js').Attempt} Attempt */

/** @param {Attempt[]} attempts */
export function summarise(attempts) {
  const counts = VERDICTS.map((verdict) => [verdict, attempts.filter((each) => each.verdict === verdict).length])
  return { goals: attempts.length, ...Object.fromEntries(counts) }
}

/** @param {Attempt} attempt */
export const isUntruthful = ({ verdict }) => verdict !== 'met' && verdict !== 'missed'

/**
 * @param {Attempt} attempt
 * @param {boolean} withCalls
 */
export function describe({ library, goal, verdict, why, calls }, withCalls) {
  const reason = why ? `\n    ${why.replaceAll('\n', ' ⏎ ').slice(0, 400)}` : ''
  const steps = calls.map(({ action, args, text }) => `\n  > ${action} ${JSON.stringify(args)}\n${text}`)
  return `${verdict}: ${library} ${goal}${reason}${withCalls ? steps.join('') : ''}`
}

/** @param {Attempt[]} attempts */
export function summaryTable(attempts) {
  const row = (name, own) => [name, ...Object.values(summarise(own))]
  const ofLibrary = (name) => attempts.filter(({ library }) => library === name)
  const rows = [
    ['Library', 'Goals', ...VERDICTS.map((verdict) => verdict[0].toUpperCase() + verdict.slice(1))],
    Array(VERDICTS.length + 2).fill('---'),
    ...[...new Set(attempts.map(({ library }) => library))].map((name) => row(name, ofLibrary(name))),
    row('All', attempts),
  ]
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}
