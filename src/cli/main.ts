import { messageOf } from '../shared/text/strings.ts'
import { ACTIONS } from './actions.ts'
import { runAction } from './commands/action.ts'
import { UsageError } from './syntax/arguments.ts'
import { asksForJson, parseCommandLine, type CommandLine } from './syntax/command-line.ts'
import { print, type Printable } from './terminal/output.ts'

type Runner = (line: CommandLine) => Promise<Printable | void>

// Whatever an action does not need is imported on demand: a call should cost little more than starting Node.
const RUNNERS: Record<string, Runner> = {
  run: async (line) => (await import('./commands/tasks.ts')).runTask(line),
  tell: async (line) => (await import('./commands/tasks.ts')).tellTask(line),
  resume: async (line) => (await import('./commands/tasks.ts')).resumeTask(line),
  stop: async (line) => (await import('./commands/tasks.ts')).stopTask(line),
  export: async (line) => (await import('./commands/tasks.ts')).exportTask(line),
  tasks: async () => (await import('./commands/tasks.ts')).listTasks(),
  routine: async (line) => (await import('./commands/routine.ts')).routineCommand(line),
  cache: async (line) => (await import('./commands/spaces.ts')).cacheCommand(line),
  close: async (line) => (await import('./commands/spaces.ts')).closeSpace(line),
  script: async (line) => (await import('./commands/script.ts')).runScript(line),
  mcp: async () => (await import('./mcp/server.ts')).serveMcp(),
  serve: async (line) => (await import('./commands/lifecycle.ts')).serve(line),
  status: async () => (await import('./commands/lifecycle.ts')).status(),
  quit: async () => (await import('./commands/lifecycle.ts')).quit(),
  doctor: async () => (await import('./commands/doctor.ts')).doctor(),
}

function runCommand(line: CommandLine): Promise<Printable | void> {
  const { name, usage } = line.command
  if (line.values.length > 0 && !usage) throw new UsageError(`${name} takes no values. Run "errand ${name} --help".`)
  return RUNNERS[name]!(line)
}

async function main(argv: string[]): Promise<Printable | void> {
  if (argv[0] === '--version' || argv[0] === '-v') return { status: 'done', text: ERRAND_VERSION }
  const line = parseCommandLine(argv, ACTIONS)
  if (line && !line.options.help) return line.action ? runAction(line.action, line) : runCommand(line)
  const { helpFor, overview } = await import('./help/help.ts')
  const wasAsked = argv.some((word) => ['help', '--help', '-h'].includes(word))
  return { status: wasAsked ? 'done' : 'usage', text: line ? helpFor(line.command) : overview() }
}

const argv = process.argv.slice(2)
const asJson = asksForJson(argv)
main(argv)
  .then((outcome) => outcome && print(outcome, asJson))
  .catch((error: unknown) =>
    print({ status: error instanceof UsageError ? 'usage' : 'failed', text: messageOf(error) }, asJson),
  )
