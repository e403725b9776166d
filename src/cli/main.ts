import type { ActionManifest, AppStatus } from '../shared/socket/protocol.ts'
import { messageOf } from '../shared/text/strings.ts'
import { ACTIONS } from './actions.ts'
import { nameArguments, UsageError } from './arguments.ts'
import { Client, FROZEN } from './connection/client.ts'
import { asksForJson, parseCommandLine, type CommandLine } from './command-line.ts'
import { print, type Printable } from './output.ts'
import { sendAction } from './commands/send-action.ts'

// Whatever an action does not need is imported on demand: a call should cost little more than starting Node.

async function readBatch(written: string | string[] = '-'): Promise<unknown> {
  const text = written === '-' ? await (await import('./input.ts')).pipedText() : [written].flat().join(' ')
  try {
    const parsed = JSON.parse(text) as { actions?: unknown } | null
    return parsed?.actions ?? parsed
  } catch (error) {
    throw new UsageError(
      `The actions are not valid JSON: ${messageOf(error)}. Give a list such as '[{"action":"click","target":"@8"}]', or pipe one in.`,
    )
  }
}

async function runAction(action: ActionManifest, { values, options }: CommandLine): Promise<Printable> {
  const { 'signed-out': signedOut, json: _json, help: _help, ...named } = options
  const args = nameArguments(action, values, { ...named, signedOut })
  if (action.name === 'batch') args.actions = await readBatch(args.actions as string | string[] | undefined)
  const missing = action.parameters.required?.find((name) => args[name] === undefined)
  if (missing) throw new UsageError(`${missing} is missing. For example: errand ${action.examples[0]}`)

  const client = await Client.started()
  return sendAction(client, action, args).finally(() => client.close())
}

async function status(): Promise<Printable> {
  const client = await Client.ifRunning()
  const outcome = await client?.ask<AppStatus>('status').finally(() => client.close())
  if (outcome === FROZEN) return { ...outcome, json: { running: true, pid: null, text: outcome.text } }
  if (!outcome?.data) return { status: 'done', text: 'Errand is not running.', json: { running: false, pid: null } }
  return { ...outcome, json: { running: true, ...outcome.data } }
}

async function cache({ values, options }: CommandLine): Promise<Printable> {
  const command = (['stats', 'list', 'clear'] as const).find((each) => each === (values.join(' ') || 'stats'))
  if (!command) throw new UsageError('Write errand cache stats, errand cache list or errand cache clear.')
  const { space, site } = options as Record<string, string | undefined>
  const outcome = await Client.once(
    command === 'clear'
      ? { method: 'clearCache', space, site }
      : { method: 'listCache', space, site, asTotals: command === 'stats' },
  )
  return { ...outcome, json: outcome.data }
}

async function runCommand(line: CommandLine): Promise<Printable | undefined> {
  const { command, values, options } = line
  if (values.length > 0 && !command.usage)
    throw new UsageError(`${command.name} takes no values. Run "errand ${command.name} --help".`)
  switch (command.name) {
    case 'run':
      return (await import('./commands/run-task.ts')).runTask(line)
    case 'tasks': {
      const outcome = await Client.once({ method: 'tasks' })
      return { ...outcome, json: outcome.data }
    }
    case 'stop':
      return Client.once({ method: 'stopTask', taskId: (await import('./commands/run-task.ts')).onlyTaskId(line) })
    case 'tell':
      return (await import('./commands/run-task.ts')).tellTask(line)
    case 'resume':
      return (await import('./commands/run-task.ts')).resumeTask(line)
    case 'export':
      return (await import('./commands/run-task.ts')).exportTask(line)
    case 'routine':
      return (await import('./commands/routine.ts')).routineCommand(line)
    case 'cache':
      return cache(line)
    case 'close': {
      const client = await Client.ifRunning()
      if (!client) return { status: 'done', text: 'Errand is not running, so no Space is open.' }
      return client
        .call({ method: 'closeOutsideSpace', space: options.space as string | undefined })
        .finally(() => client.close())
    }
    case 'script':
      return (await import('./commands/script.ts')).runScript(line)
    case 'mcp':
      return import('./mcp/server.ts').then(({ serveMcp }) => serveMcp()).then(() => undefined)
    case 'serve':
      return (await import('./commands/lifecycle.ts')).serve(line)
    case 'quit':
      return (await import('./commands/lifecycle.ts')).quit()
    case 'doctor':
      return (await import('./commands/doctor.ts')).doctor()
    default:
      return status()
  }
}

async function main(argv: string[]): Promise<Printable | undefined> {
  if (argv[0] === '--version' || argv[0] === '-v') return { status: 'done', text: ERRAND_VERSION }
  const line = parseCommandLine(argv, ACTIONS)
  if (line && !line.options.help) return line.action ? runAction(line.action, line) : runCommand(line)
  const { helpFor, overview } = await import('./help.ts')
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
