import path from 'node:path'
import { parseArgs } from 'node:util'
import { cache, callerFolder } from '../../scripts/setup/files.js'
import { SetupError } from '../../scripts/setup/output.js'

export const USAGE = `npm run widgets -- [options]

  --libraries PATTERN  Only the libraries whose names match, such as "mui|antd"
  --goals PATTERN      Only the goals that match, as "scene: name"
  --set NAME           A folder of e2e/widgets (libraries). A held-out set runs only by name
  --list               Names the goals, and runs none
  --calls              Prints each call and Errand's answer
  --output FILE        The JSON record (a new file in .cache/widgets)`

const FLAGS = {
  libraries: { type: 'string', default: '' },
  goals: { type: 'string', default: '' },
  set: { type: 'string', default: 'libraries' },
  list: { type: 'boolean' },
  calls: { type: 'boolean' },
  output: { type: 'string' },
  help: { type: 'boolean' },
}

/** @param {string[]} args */
export function readOptions(args) {
  try {
    const { values } = parseArgs({ args, options: FLAGS })
    const usualOutput = path.join(cache, 'widgets', `${new Date().toISOString().replaceAll(':', '-')}.json`)
    return {
      ...values,
      libraries: new RegExp(values.libraries, 'i'),
      goals: new RegExp(values.goals, 'i'),
      output: path.resolve(callerFolder, values.output ?? usualOutput),
    }
  } catch (error) {
    throw new SetupError(`${error.message}\n\n${USAGE}`)
  }
}

/** @typedef {ReturnType<typeof readOptions>} Options */
