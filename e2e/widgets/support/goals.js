/**
 * @typedef {(you: import('../agent.js').Agent) => Promise<unknown>} Steps
 * @typedef {object} Goal
 * @property {string} name
 * @property {Steps} steps
 * @property {Record<string, unknown>} leaves The parts of the page's state that change. No other part may.
 * @property {unknown} [answer] What the steps must return.
 * @property {RegExp} [shows] What Errand's last answer must hold. Leaving it out is a miss, and not a falsehood.
 * @property {RegExp} [cause] The last step must be refused, in words that name this.
 */

// A wanted value, in `leaves` or as an answer, is the value itself or a pattern.

/** @type {(name: string, steps: Steps, leaves: Goal['leaves']) => Goal} */
export const does = (name, steps, leaves) => ({ name, steps, leaves })

/** @type {(name: string, steps: Steps, answer: unknown, leaves?: Goal['leaves']) => Goal} */
export const reads = (name, steps, answer, leaves = {}) => ({ name, steps, answer, leaves })

/** @type {(name: string, steps: Steps, shows: RegExp, leaves?: Goal['leaves']) => Goal} */
export const sees = (name, steps, shows, leaves = {}) => ({ name, steps, shows, leaves })

/** @type {(name: string, steps: Steps, cause: RegExp) => Goal} */
export const refuses = (name, steps, cause) => ({ name: `refuse ${name}`, steps, cause, leaves: {} })

export const NO_OPTION = /no (such )?option|not an option|none of|no match|nothing matches|not one of/i
export const DISABLED = /disabled/i
export const READ_ONLY = /read-?only|not editable|cannot be edited/i
export const NOT_TAKEN = /date|time|number|range|between|at most|maximum|takes|did not (keep|take)/i
