import type { ActionManifest } from '../shared/protocol.ts'
import { ACTIONS, UsageError } from './actions.ts'
import { COMMANDS, OUTPUT_OPTION, SPACE_OPTIONS, type Command, type Option } from './commands.ts'

export interface CommandLine {
  command: Command
  action?: ActionManifest
  values: string[]
  options: Record<string, string | boolean | string[] | undefined>
}

const EVERYWHERE: Record<string, Option> = { json: { type: 'boolean', help: '' }, help: { type: 'boolean', help: '' } }
const ALIASES: Record<string, string> = { session: 'space' }
const TAKES_VALUE_BEFORE_COMMAND = new Set(['--space', '--session'])

export function commandOf(action: ActionManifest): Command {
  const { name, help, examples, positionals, parameters, argumentHelp } = action
  const own = Object.entries(parameters.properties).map(([key, { type, enum: choices }]): [string, Option] => [
    key,
    { type, help: argumentHelp[key]!, value: choices?.join('|') ?? key.toUpperCase() },
  ])
  const usage = positionals
    .map((key) => (parameters.required?.includes(key) ? key.toUpperCase() : `[${key.toUpperCase()}]`))
    .join(' ')
  return {
    name,
    usage,
    help,
    examples,
    options: { ...Object.fromEntries(own), ...(name === 'screenshot' && OUTPUT_OPTION), ...SPACE_OPTIONS },
  }
}

function findCommand(name: string): Pick<CommandLine, 'command' | 'action'> {
  const action = ACTIONS.find((each) => each.name === name.replaceAll('_', '-'))
  const command = action ? commandOf(action) : COMMANDS.find((each) => each.name === name)
  if (command) return { command, action }
  throw new UsageError(
    `There is no command "${name}". The actions are ${ACTIONS.map((each) => each.name).join(', ')}. Run "errand --help" for the rest.`,
  )
}

/** Only words that start with `--` are options, so that "-5" and "- a list" can be typed into a field. */
export function parseCommandLine(argv: string[]): CommandLine | undefined {
  const at = argv.findIndex(
    (word, index) => !word.startsWith('-') && !TAKES_VALUE_BEFORE_COMMAND.has(argv[index - 1] ?? ''),
  )
  if (at < 0) return undefined
  if (argv[at] === 'help') return argv[at + 1] ? parseCommandLine([argv[at + 1]!, '--help']) : undefined
  const found = findCommand(argv[at]!)
  const known = { ...found.command.options, ...EVERYWHERE }
  const line: CommandLine = { ...found, values: [], options: {} }

  const words = argv.toSpliced(at, 1)
  for (let word; (word = words.shift()) !== undefined;) {
    const [, written, inline] = /^--([a-z][\w-]*)(?:=(.*))?$/s.exec(word === '-h' ? '--help' : word) ?? []
    if (word === '--') line.values.push(...words.splice(0))
    else if (!written) line.values.push(word)
    else {
      const name = Object.hasOwn(ALIASES, written) ? ALIASES[written]! : written
      if (!Object.hasOwn(known, name))
        throw new UsageError(
          `${found.command.name} has no option --${written}. Run "errand ${found.command.name} --help".`,
        )
      const { type } = known[name]!
      const spelled = type === 'boolean' && (words[0] === 'true' || words[0] === 'false')
      const value = inline ?? (type !== 'boolean' || spelled ? words.shift() : 'true')
      if (value === undefined) throw new UsageError(`--${written} needs a value.`)
      if (type === 'boolean' && value !== 'true' && value !== 'false')
        throw new UsageError(`--${written} is true or false.`)
      line.options[name] =
        type === 'boolean'
          ? value === 'true'
          : type === 'array'
            ? [...((line.options[name] as string[]) ?? []), value]
            : value
    }
  }
  return line
}
