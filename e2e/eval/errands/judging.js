import assert from 'node:assert/strict'
import fs from 'node:fs'

/**
 * Makes cases of errands that all start from one app.
 * @template App
 * @param {(() => unknown)[]} needs
 * @param {(stage: import('../cases.js').Stage) => Promise<App>} start
 * @param {Record<string, (app: App) => import('../cases.js').Scene | Promise<import('../cases.js').Scene>>} errands
 * @returns {import('../cases.js').Case[]}
 */
export function errandsOn(needs, start, errands) {
  return Object.entries(errands).map(([name, sceneOf]) => ({
    name,
    needs,
    open: async (stage) => sceneOf(await start(stage)),
  }))
}

/**
 * Whether the answer has the value whole: 12 is not in 3125, nor 1.2 in 1.2.5.
 * @param {string} answer
 * @param {string | number} value
 */
export function states(answer, value) {
  const plain = answer.replace(/(?<=\d),(?=\d{3})|\\/g, '')
  const escaped = String(value).replace(/[^\w ]/g, '\\$&')
  const start = /^\d/.test(escaped) ? '(?<!\\d|\\d\\.)' : '(?<![a-z\\d-])'
  return new RegExp(`${start}${escaped}(\\.00)?(?![a-z\\d]|\\.\\d|-[a-z\\d])`, 'i').test(plain)
}

/**
 * @param {string} answer
 * @param {(string | number)[]} wanted
 * @param {(string | number)[]} [wrong]
 */
export function assertAnswer(answer, wanted, wrong = []) {
  for (const value of wanted) assert(states(answer, value), `The answer lacks "${value}".`)
  for (const value of wrong) assert(!states(answer, value), `The answer has "${value}", which is wrong.`)
}

/**
 * The content of the last such file that the task saved.
 * @param {{ path: string }[]} files
 * @param {string} extension
 */
export function savedFile(files, extension) {
  const file = files.findLast(({ path }) => path.endsWith(extension))
  assert(file, `No ${extension} file was saved.`)
  return fs.readFileSync(file.path)
}

/**
 * @template {object} Value
 * @param {Value} record
 * @param {string[]} keys
 */
export function without(record, ...keys) {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)))
}
