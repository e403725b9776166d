import type { ActionManifest } from '../../shared/socket/protocol.ts'
import { UsageError } from './arguments.ts'
import { commandOf, COMMANDS, type Command, type Option } from './command-list.ts'

type OptionValue = string | boolean | string[]

export interface CommandLine {
  command: Command
  action?: ActionManifest
  values: string[]
  options: Record<string, OptionValue | undefined>
}

const EVERYWHERE: Record<string, Option> = { json: { type: 'boolean', help: '' }, help: { type: 'boolean', help: '' } }
const ALIASES = new Map([
  ['session', 'space'],
  ['signed_out', 'signed-out'],
])

/** Only a word that starts with `--` and a letter is an option, so that "-5" and "- a list" can be typed into a field. */
function optionIn(word: string): { name: string; inline?: string } | undefined {
  const [, written, inline] = /^--([a-z][\w-]*)(?:=(.*))?$/s.exec(word === '-h' ? '--help' : word) ?? []
  return written === undefined ? undefined : { name: ALIASES.get(written) ?? written, inline }
}

/** Where the command's name is: the first word that is neither an option nor an option's value. */
function indexOfCommand(argv: string[], commands: Command[]): number {
  const awaitsValue = (word = ''): boolean => {
    const option = optionIn(word)
    if (!option || option.inline !== undefined) return false
    return commands.some(({ options }) => (options?.[option.name]?.type ?? 'boolean') !== 'boolean')
  }
  return argv.findIndex((word, index) => !word.startsWith('-') && !awaitsValue(argv[index - 1]))
}

/** Takes the option's value from the front of `words`, if that is where it is. */
function takeValue(name: string, { type }: Option, inline: string | undefined, words: string[]): string | boolean {
  if (type !== 'boolean') {
    const value = inline ?? words.shift()
    if (value === undefined) throw new UsageError(`--${name} needs a value.`)
    return value
  }
  // In `check @5 --json false`, the last word is not about JSON.
  const isSpelled = !(name in EVERYWHERE) && (words[0] === 'true' || words[0] === 'false')
  const value = inline ?? (isSpelled ? words.shift() : 'true')
  if (value !== 'true' && value !== 'false') throw new UsageError(`--${name} is true or false.`)
  return value === 'true'
}

function readWords(command: Command, words: string[]): Pick<CommandLine, 'values' | 'options'> {
  const known = new Map(Object.entries({ ...command.options, ...EVERYWHERE }))
  const values: string[] = []
  const options: CommandLine['options'] = {}
  for (let word; (word = words.shift()) !== undefined;) {
    const written = optionIn(word)
    if (!written) {
      values.push(...(word === '--' ? words.splice(0) : [word]))
      continue
    }
    const { name, inline } = written
    const option = known.get(name)
    if (!option)
      throw new UsageError(
        `${command.name} has no option --${name}. Run "errand ${command.name} --help". Text that starts with -- goes after a lone --.`,
      )
    const value = takeValue(name, option, inline, words)
    options[name] = option.type === 'array' ? [...((options[name] as string[]) ?? []), value as string] : value
  }
  return { values, options }
}

/** Gives nothing when no command is named. */
export function parseCommandLine(argv: string[], actions: ActionManifest[]): CommandLine | undefined {
  const commands = [...actions.map(commandOf), ...COMMANDS]
  const at = indexOfCommand(argv, commands)
  if (at < 0) return undefined
  const name = argv[at]!.replaceAll('_', '-')
  if (name === 'help') return parseCommandLine(argv.with(at, '--help'), actions)
  const command = commands.find((each) => each.name === name)
  if (!command)
    throw new UsageError(
      `There is no command "${argv[at]}". The actions are ${actions.map((each) => each.name).join(', ')}. Run "errand --help" for the rest.`,
    )
  return { command, action: actions.find((each) => each.name === name), ...readWords(command, argv.toSpliced(at, 1)) }
}

/** Known even for a line that cannot be parsed, whose error must be JSON too. */
export function asksForJson(argv: string[]): boolean {
  const end = argv.indexOf('--')
  return argv.slice(0, end < 0 ? undefined : end).some((word) => word === '--json' || word === '--json=true')
}
