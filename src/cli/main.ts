import { readFileSync } from 'node:fs'
import type { ActionManifest, AppStatus, Outcome, Request } from '../shared/protocol.ts'
import { messageOf } from '../shared/text.ts'
import { nameArguments, UsageError } from './actions.ts'
import { Client } from './client.ts'
import { parseCommandLine, type CommandLine } from './command-line.ts'
import { print, showProgress, withPictureSaved, type Printable } from './output.ts'

// Whatever an action does not need is imported on demand: a call should cost little more than starting Node.

async function callOnce<Data>(client: Client, request: Request): Promise<Outcome<Data>> {
  return client.call<Data>(request, { onProgress: showProgress }).finally(() => client.close())
}

function parseBatch(written: string | string[] | undefined): unknown {
  const text =
    written === undefined || written === '-'
      ? process.stdin.isTTY
        ? ''
        : readFileSync(0, 'utf8')
      : [written].flat().join(' ')
  try {
    const parsed = JSON.parse(text.replace(/^\ufeff/, '')) as { actions?: unknown } | null
    return parsed?.actions ?? parsed
  } catch (error) {
    throw new UsageError(
      `The actions are not valid JSON: ${messageOf(error)}. Give a list such as '[{"action":"click","target":"@8"}]'.`,
    )
  }
}

async function runAction(action: ActionManifest, line: CommandLine): Promise<Printable> {
  const { space, 'signed-out': signedOut, output, json: _json, ...named } = line.options
  const args: Record<string, unknown> = { ...nameArguments(action, line.values), ...named }
  if (action.name === 'batch') args.actions = parseBatch(args.actions as string | string[] | undefined)
  const missing = action.parameters.required?.find((name) => args[name] === undefined)
  if (missing) throw new UsageError(`${missing} is missing. For example: errand ${action.examples[0]}`)

  const where = { space: space as string | undefined, signedOut: signedOut as boolean | undefined, cwd: process.cwd() }
  const outcome = await callOnce(await Client.started(), { method: 'action', action: action.name, args, ...where })
  return withPictureSaved(outcome, output as string | undefined)
}

async function status(): Promise<Printable> {
  const client = await Client.ifRunning()
  const outcome = client && (await callOnce<AppStatus>(client, { method: 'status' }))
  if (!outcome?.data) return { status: 'done', text: 'Errand is not running.', json: { running: false, pid: null } }
  return { ...outcome, json: { running: true, ...outcome.data } }
}

async function runCommand(line: CommandLine): Promise<Printable | undefined> {
  const { command, values, options } = line
  if (values.length > 0 && !command.usage)
    throw new UsageError(`${command.name} takes no values. Run "errand ${command.name} --help".`)
  switch (command.name) {
    case 'run':
      return (await import('./run-task.ts')).runTask(line)
    case 'tasks': {
      const outcome = await callOnce(await Client.started(), { method: 'tasks' })
      return { ...outcome, json: outcome.data }
    }
    case 'stop':
      if (values.length !== 1) throw new UsageError('Give the id of one task. "errand tasks" lists them.')
      return callOnce(await Client.started(), { method: 'stopTask', taskId: values[0]! })
    case 'close':
      return callOnce(await Client.started(), { method: 'closeSpace', space: options.space as string | undefined })
    case 'script':
      return (await import('./script.ts')).runScript(line)
    case 'mcp':
      return import('./mcp/server.ts').then(({ serveMcp }) => serveMcp()).then(() => undefined)
    case 'serve':
      return (await import('./lifecycle.ts')).serve(line)
    case 'quit':
      return (await import('./lifecycle.ts')).quit()
    case 'doctor':
      return (await import('./doctor.ts')).doctor()
    default:
      return status()
  }
}

async function main(argv: string[]): Promise<Printable | undefined> {
  if (argv.length === 1 && argv[0] === '--version') return { status: 'done', text: ERRAND_VERSION }
  const line = parseCommandLine(argv)
  if (line && !line.options.help) return line.action ? runAction(line.action, line) : runCommand(line)
  const { helpFor, overview } = await import('./help.ts')
  const wasAsked = argv.some((word) => ['help', '--help', '-h'].includes(word))
  return { status: wasAsked ? 'done' : 'usage', text: line ? helpFor(line.command) : overview() }
}

const argv = process.argv.slice(2)
void main(argv)
  .catch((error: unknown): Printable => ({
    status: error instanceof UsageError ? 'usage' : 'failed',
    text: messageOf(error),
  }))
  .then((outcome) => outcome && print(outcome, argv.includes('--json')))
