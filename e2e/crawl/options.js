import path from 'node:path'
import { parseArgs } from 'node:util'
import { cache, callerFolder } from '../../scripts/setup/files.js'
import { SetupError } from '../../scripts/setup/output.js'
import { APPS, DEFAULT_APPS, HELD_OUT_APPS } from '../apps/apps.js'

/** @param {{ name: string }[]} apps */
const namesOf = (apps) => apps.map(({ name }) => name)

export const USAGE = `npm run crawl -- [options]

  --apps A,B            Unless given: ${namesOf(DEFAULT_APPS).join(', ')}
                        Held out, and crawled only by name: ${namesOf(HELD_OUT_APPS).join(', ')}
  --inputs N            Inputs on each app (150)
  --seed S              Fixes the choice of inputs (1)
  --cards approve|deny  The answer to every card (approve)
  --output FILE         The JSON record (a new file in .cache/crawl)`

const text = (fallback) => ({ type: 'string', default: fallback })
const FLAGS = {
  apps: text(namesOf(DEFAULT_APPS).join()),
  inputs: text('150'),
  seed: text('1'),
  cards: text('approve'),
  output: { type: 'string' },
  help: { type: 'boolean' },
}

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({ args, options: FLAGS }).values
  } catch (error) {
    throw new SetupError(`${error.message}\n\n${USAGE}`)
  }
}

/** @param {string[]} args */
export function readOptions(args) {
  const values = parse(args)
  const count = (flag) => {
    if (!/^[1-9]\d*$/.test(values[flag])) throw new SetupError(`--${flag} takes a whole number above 0.`)
    return Number(values[flag])
  }
  const apps = values.apps.split(',').map((name) => {
    const app = APPS.find((each) => each.name === name)
    if (!app) throw new SetupError(`There is no app named "${name}".\n\n${USAGE}`)
    return app
  })
  const { cards, help } = values
  if (cards !== 'approve' && cards !== 'deny') throw new SetupError('--cards takes approve or deny.')
  const usualOutput = path.join(cache, 'crawl', `${new Date().toISOString().replaceAll(':', '-')}-${cards}.json`)
  const output = path.resolve(callerFolder, values.output ?? usualOutput)
  return { apps, inputs: count('inputs'), seed: count('seed'), cards, output, help }
}

/** @typedef {ReturnType<typeof readOptions>} Options */
