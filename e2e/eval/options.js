import path from 'node:path'
import { parseArgs } from 'node:util'
import { callerFolder } from '../../scripts/setup/files.js'
import { SetupError } from '../../scripts/setup/output.js'
import { SUITES } from './cases.js'
import { evalCache } from './paths.js'

const MOST_AT_ONCE = 16
const USUAL_SUITES = ['miniwob', 'errands']

export const USAGE = `Usage: npm run eval -- [options]

  --model NAME      as "errand run" takes it; the default local model unless given
  --model-url URL   an OpenAI-compatible server, with its key in ERRAND_API_KEY
  --relay PORT      a model answers from a shell, with e2e/eval/relay.js
  --suite LIST      ${Object.keys(SUITES).join(', ')}; ${USUAL_SUITES.join(' and ')} unless given
  --tasks FILE      a suite of your own: see docs/evaluation.md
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

/** @param {Options} options */
async function casesOnOffer({ suites, tasksFile }) {
  if (!tasksFile) return suites.flatMap((suite) => SUITES[suite].map((each) => ({ ...each, suite })))
  // Imported late, because a fresh checkout has no dependencies until it is prepared.
  const { casesInFile } = await import('./suite-file/cases.js')
  return casesInFile(tasksFile).map((each) => ({ ...each, suite: path.parse(tasksFile).name }))
}

/** @param {Options} options */
export async function chooseCases(options) {
  const cases = await casesOnOffer(options)
  const chosen = options.only.flatMap((wanted) => {
    const found = cases.filter(({ name }) =>
      wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : name === wanted,
    )
    if (found.length === 0) throw new SetupError(`--only has no "${wanted}". See ${options.tasksFile ?? '--help'}.`)
    return found
  })
  const shared = options.atOnce > 1 && chosen.find(({ sharesServer }) => sharesServer)
  if (shared)
    throw new SetupError(`"${shared.name}" has no start command, so attempts share its server. Leave out --at-once.`)
  return [...new Set(chosen)]
}

/** @param {string[]} args */
export function readOptions(args) {
  const text = (/** @type {string | undefined} */ fallback) => ({ type: 'string', default: fallback })
  const options = {
    model: text(),
    'model-url': text(),
    relay: text(),
    suite: text(),
    tasks: text(),
    only: text('*'),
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
    if (values.suite && values.tasks) throw new Error('Give --suite or --tasks, not both.')
    if (values.tasks === '') throw new Error('--tasks needs a file.')
    const suites = [...new Set(values.suite?.split(',') ?? USUAL_SUITES)]
    for (const name of suites) if (!Object.hasOwn(SUITES, name)) throw new Error(`--suite has no "${name}".`)
    return {
      help: values.help,
      checksJudges: values['check-judges'],
      model: values.model,
      modelUrl: values['model-url'],
      relayPort: values.relay && wholeNumber('relay', values.relay, 65_535),
      suites,
      tasksFile: values.tasks && path.resolve(callerFolder, values.tasks),
      only: values.only.split(','),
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
