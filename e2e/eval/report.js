import { number, table } from '../bench/report.js'
import { median } from '../bench/samples.js'

/** @typedef {import('./attempt.js').Attempt} Attempt */

/** @param {Attempt} attempt */
const uncached = ({ usage }) => usage.inputTokens - usage.cachedTokens

/** @param {Attempt} attempt */
export function describeAttempt(attempt) {
  const { name, seed, reward, problem, usage, seconds, pauses } = attempt
  const cost =
    usage && `${usage.modelCalls} calls, ${uncached(attempt)} uncached, ${seconds.toFixed(0)} s, ${pauses.length} asked`
  const verdict = reward >= 1 ? 'done  ' : reward > 0 ? 'partly' : 'FAILED'
  return [verdict, `${name} (seed ${seed})`, cost, problem].filter(Boolean).join('  ')
}

/** @param {Attempt[]} attempts */
function figuresOf(attempts) {
  const ran = attempts.filter(({ usage }) => usage)
  const middle = (/** @type {(attempt: Attempt) => number} */ figure) => median(ran.map(figure))
  const asked = ran.flatMap(({ pauses }) => pauses)
  return {
    attempts: attempts.length,
    rewarded: attempts.filter(({ reward }) => reward > 0).length,
    fullyRewarded: attempts.filter(({ reward }) => reward >= 1).length,
    broken: attempts.length - ran.length,
    modelCalls: middle(({ usage }) => usage.modelCalls),
    inputTokens: middle(({ usage }) => usage.inputTokens),
    uncachedTokens: middle(uncached),
    outputTokens: middle(({ usage }) => usage.outputTokens),
    seconds: middle(({ seconds }) => seconds),
    approvals: asked.filter(({ kind }) => kind === 'approval').length,
    otherQuestions: asked.filter(({ kind }) => kind !== 'approval').length,
  }
}

/**
 * Counts, and medians of what one attempt costs, for each suite.
 * @param {Attempt[]} attempts
 */
export function summarise(attempts) {
  const suites = [...new Set(attempts.map(({ suite }) => suite))]
  return Object.fromEntries(suites.map((name) => [name, figuresOf(attempts.filter(({ suite }) => suite === name))]))
}

/** @param {Attempt[]} attempts */
export function summaryTable(attempts) {
  const summary = summarise(attempts)
  const share = (key) => (all) => `${all[key]} of ${all.attempts} (${number((100 * all[key]) / all.attempts, 0)}%)`
  const plain = (key) => (all) => number(all[key])
  const rows = {
    'Success (reward above 0)': share('rewarded'),
    'Full reward': share('fullyRewarded'),
    'Not run, counted as failed': plain('broken'),
    'Model calls, median': plain('modelCalls'),
    'Input tokens, median': plain('inputTokens'),
    'Uncached input tokens, median': plain('uncachedTokens'),
    'Output tokens, median': plain('outputTokens'),
    'Seconds, median': plain('seconds'),
    'Approvals asked for, in all': plain('approvals'),
    'Other questions, in all': plain('otherQuestions'),
  }
  return table(
    `Task success with ${attempts.find(({ model }) => model)?.model ?? 'no model'}`,
    ['', ...Object.keys(summary)],
    Object.entries(rows).map(([label, cell]) => [label, ...Object.values(summary).map(cell)]),
  )
}
