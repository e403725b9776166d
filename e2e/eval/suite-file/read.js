import fs from 'node:fs'
import { z } from 'zod'
import { SetupError } from '../../../scripts/setup/output.js'

export const PORT = '{port}'
const MOST_BYTES = 20_000_000
const MOST_PROBLEMS = 10

/** The stand-in for the user approves payments and deletions, so it gets no site but this computer's. */
function isOnLoopback(/** @type {string} */ address) {
  const url = address.replaceAll(PORT, '1')
  return URL.canParse(url) && /^https?:\/\/(127\.0\.0\.1|localhost)(:\d+)?$/.test(new URL(url).origin)
}

const command = z
  .array(z.string(), 'Give a list of arguments, such as ["node", "judge.js"]. No shell is used.')
  .refine(([program]) => program, 'Give the program as the first argument.')
  .optional()
const commands = { start: command, reset: command, judge: command }

const task = z.strictObject({
  id: z.string().regex(/^\w[\w./-]*$/, 'Use letters and digits, then also . _ / and -.'),
  text: z.string().trim().min(1, 'Say what the agent is to do.'),
  url: z.string().refine(isOnLoopback, 'Give an http or https address on 127.0.0.1 or localhost.'),
  data: z.unknown().optional(),
  ...commands,
})

/** @typedef {z.infer<typeof task>} FileTask */

/**
 * @param {FileTask[]} tasks
 * @param {z.RefinementCtx} context
 */
function checkTasks(tasks, context) {
  const ids = new Set()
  for (const [index, { id, url, start, reset = [], judge }] of tasks.entries()) {
    const refuse = (field, message) => context.addIssue({ code: 'custom', path: ['tasks', index, field], message })
    if (ids.has(id)) refuse('id', `An earlier task is also called "${id}".`)
    ids.add(id)
    if (!judge) refuse('judge', 'Give a judge command, here or at the top of the file.')
    if (start && !url.includes(PORT)) refuse('url', `Write ${PORT} for the port of the server that "start" runs.`)
    if (!start && [url, ...reset, ...(judge ?? [])].some((text) => text.includes(PORT)))
      refuse('start', `Give a start command, or a fixed port in place of ${PORT}.`)
  }
}

const suite = z
  .strictObject({ ...commands, tasks: z.array(task).min(1, 'Give at least one task.') })
  .transform(({ tasks, ...shared }) => tasks.map((own) => ({ ...shared, ...own })))
  .superRefine(checkTasks)

/** @param {string} file */
function parseJson(file) {
  try {
    const stats = fs.statSync(file)
    if (!stats.isFile()) throw new Error('It is not a file.')
    if (stats.size > MOST_BYTES) throw new Error(`It is over ${MOST_BYTES / 1e6} MB. Split it.`)
    return JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, ''))
  } catch (error) {
    throw new SetupError(`${file} cannot be read as JSON. ${error.message}`)
  }
}

/**
 * The tasks of a suite file, each with the commands that apply to it.
 * @param {string} file
 * @returns {FileTask[]}
 */
export function readSuiteFile(file) {
  const { data, error } = suite.safeParse(parseJson(file))
  if (!error) return data
  const problems = error.issues.map(({ path, message }) => `  ${z.core.toDotPath(path) || 'The file'}: ${message}`)
  const more = problems.splice(MOST_PROBLEMS).length
  if (more > 0) problems.push(`  And ${more} more.`)
  throw new SetupError([`${file} is not a suite. docs/evaluation.md has the format.`, ...problems].join('\n'))
}
