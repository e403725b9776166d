import { ACTIONS } from '../actions.ts'
import { commandOf, COMMANDS, type Command } from '../syntax/command-list.ts'

function columns(rows: [string, string][]): string {
  const width = Math.min(28, Math.max(...rows.map(([left]) => left.length)))
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right.replaceAll('`', '')}`).join('\n')
}

function summaries(commands: Command[]): string {
  return columns(
    commands.map(({ name, usage, help }) => [
      `${name} ${usage?.replace(/^(\w+\|\w+)\|\S+.*/, '$1|…') ?? ''}`,
      help.split(/(?<=\.) /)[0]!,
    ]),
  )
}

export function overview(): string {
  return `Errand ${ERRAND_VERSION}: a browser that runs errands, and that any agent can drive.

Usage: errand COMMAND [VALUES] [--space NAME] [--json]

Actions:
${summaries(ACTIONS.map(commandOf))}

Other commands:
${summaries(COMMANDS)}

Examples:
  errand navigate https://example.com     prints a snapshot, with refs such as @4
  errand fill @4 "wool socks"
  errand click @8                         prints what changed
  errand run "Find the opening hours on example.com"

A target is a ref (@8, @v3:e8), a loc= locator, a CSS selector, or x,y.
Exit codes: 0 done, 1 failed, 2 wrong usage, 3 needs the user.
"errand COMMAND --help" has each command's options.`
}

export function helpFor({ name, usage, help, options = {}, examples = [] }: Command): string {
  const rows = Object.entries(options).map(([key, option]): [string, string] => [
    `--${key}${option.type === 'boolean' ? '' : ` ${option.value}`}`,
    option.help,
  ])
  const sections = [
    `Usage: errand ${name} ${usage ?? ''}`.trimEnd(),
    help.replaceAll('`', ''),
    `Options:\n${columns([...rows, ['--json', 'Print the result as JSON']])}`,
    examples.length > 0 && `Examples:\n${examples.map((example) => `  errand ${example}`).join('\n')}`,
  ]
  return sections.filter(Boolean).join('\n\n')
}
