import path from 'node:path'
import { parseArgs } from 'node:util'
import { callerFolder } from '../../scripts/setup/files.js'
import { SetupError } from '../../scripts/setup/output.js'
import { SUITES } from './cases.js'
import { evalCache } from './paths.js'

const MOST_AT_ONCE = 16

export const USAGE = `Usage: npm run eval -- [options]

  --model NAME      as "errand run" takes it; the default local model unless given
  --model-url URL   an OpenAI-compatible server, with its key in ERRAND_API_KEY
  --relay PORT      a model answers from a shell, with e2e/eval/relay.js
  --suite LIST      ${Object.keys(SUITES).join(', ')}; both unless given
  --only LIST       tasks by name; wiki-* is all that start so
  --seed LIST       each task runs once for each seed (1)
  --at-once N       tasks at a time, at most ${MOST_AT_ONCE} (1)
  --minutes N       the time limit for each task (10)
  --output FILE     the results as JSON (in .cache/eval/results)
  --check-judges    run no agent, and fail if any task then counts as done

${Object.entries(SUITES)
  .map(([suite, cases]) => `${suite}: ${cases.map(({ name }) => name).join(' ')}`)
  .join('\n\n')}`

/**
 * @param {string} option
 * @param {string} text
 * @param {number} most
 */
export function wholeNumber(option, text, most) {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text)
  throw new SetupError(`--${option} needs a whole number from 1 to ${most}.`)
}

/** @param {{ suite: string, only?: string }} values */
function chosenCases({ suite, only = '*' }) {
  const cases = [...new Set(suite.split(','))].flatMap((name) => {
    if (!Object.hasOwn(SUITES, name)) throw new Error(`--suite has no "${name}".`)
    return SUITES[name].map((each) => ({ ...each, suite: name }))
  })
  const chosen = only.split(',').flatMap((wanted) => {
    const found = cases.filter(({ name }) =>
      wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : name === wanted,
    )
    if (found.length === 0) throw new Error(`--only has no "${wanted}".`)
    return found
  })
  return [...new Set(chosen)]
}

/** @param {string[]} args */
export function readOptions(args) {
  const text = (/** @type {string | undefined} */ fallback) => ({ type: 'string', default: fallback })
  const options = {
    model: text(),
    'model-url': text(),
    relay: text(),
    suite: text(Object.keys(SUITES).join()),
    only: text(),
    seed: text('1'),
    'at-once': text('1'),
    minutes: text('10'),
    output: text(path.join(evalCache, 'results', `${new Date().toISOString().replaceAll(':', '-')}.json`)),
    'check-judges': { type: 'boolean' },
    help: { type: 'boolean' },
  }
  try {
    const { values } = parseArgs({ args, options })
    if (values.relay && values['model-url']) throw new Error('Give --relay or --model-url, not both.')
    return {
      help: values.help,
      checksJudges: values['check-judges'],
      model: values.model,
      modelUrl: values['model-url'],
      relayPort: values.relay && wholeNumber('relay', values.relay, 65_535),
      cases: chosenCases(values),
      seeds: values.seed.split(',').map((seed) => wholeNumber('seed', seed, 1e9)),
      atOnce: wholeNumber('at-once', values['at-once'], MOST_AT_ONCE),
      minutes: wholeNumber('minutes', values.minutes, 1440),
      output: path.resolve(callerFolder, values.output),
    }
  } catch (error) {
    throw new SetupError(`${error.message}\n\n${USAGE}`)
  }
}

/** @typedef {ReturnType<typeof readOptions>} Options */
