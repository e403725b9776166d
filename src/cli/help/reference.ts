import type { ActionManifest } from '../../shared/socket/protocol.ts'
import { commandOf, COMMANDS, SPACE_OPTIONS, type Command, type Option } from '../syntax/command-list.ts'
import { functionName, toolName } from '../syntax/names.ts'

function optionTable(options: [string, Option][]): string | false {
  const rows = options.map(([key, { type, value, help }]) => {
    const cells = [`\`--${key}${type === 'boolean' ? '' : ` ${value}`}\``, type, help]
    return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
  })
  return rows.length > 0 && ['| Option | Type | Meaning |', '|-|-|-|', ...rows].join('\n')
}

function section({ name, usage = '', help, options = {}, examples = [] }: Command, otherForms: string[] = []): string {
  const parts = [
    `### ${name}`,
    [`errand ${name} ${usage}`.trim(), ...otherForms].map((form) => `\`${form}\``).join(' · '),
    help,
    optionTable(Object.entries(options)),
    examples.length > 0 && ['```sh', ...examples.map((example) => `errand ${example}`), '```'].join('\n'),
  ]
  return parts.filter(Boolean).join('\n\n')
}

function actionSection(action: ActionManifest): string {
  const command = commandOf(action)
  const options = Object.fromEntries(Object.entries(command.options!).filter(([key]) => !(key in SPACE_OPTIONS)))
  return section({ ...command, options }, [
    toolName(action),
    `${functionName(action)}(${action.positionals.join(', ')})`,
  ])
}

/** docs/reference.md, before formatting. */
export function referencePage(actions: ActionManifest[]): string {
  return `# Reference

Generated from the action catalog and the command list by \`node scripts/reference.js\`. See
[Outside agents](outside-agents.md) for set-up, Spaces, pauses and exit codes.

## Actions

Each action is shown as a command, an MCP tool and a script function. Tools, functions and batches take its options as
named arguments, without the dashes. Every command takes \`--json\` and \`--help\`, and an action's command takes these too:

${optionTable(Object.entries(SPACE_OPTIONS))}

${actions.map(actionSection).join('\n\n')}

## Other commands

${COMMANDS.map((command) => section(command)).join('\n\n')}
`
}
