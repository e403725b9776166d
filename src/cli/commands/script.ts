import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { format, inspect } from 'node:util'
import { compileFunction } from 'node:vm'
import type { ActionManifest, Outcome } from '../../shared/socket/protocol.ts'
import type { ReportedChange } from '../../shared/tasks/receipt.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { ACTIONS } from '../actions.ts'
import { nameArguments, UsageError } from '../syntax/arguments.ts'
import { Client } from '../connection/client.ts'
import type { CommandLine } from '../syntax/command-line.ts'
import { pipedText } from '../terminal/input.ts'
import { functionName } from '../syntax/names.ts'
import { showProgress, type Printable } from '../terminal/output.ts'
import { sendAction } from './action.ts'

type Script = (...scope: unknown[]) => Promise<unknown>

class ActionFailed extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.text)
  }
}

function compile(source: string): Script {
  if (!source.trim())
    throw new UsageError(`The script is empty. Pipe it in: echo "console.log(await snapshot())" | errand script`)
  const scope = ['require', ...ACTIONS.map(functionName)]
  try {
    return compileFunction(`return (async () => {${source}\n})()`, scope, { filename: 'script' }) as Script
  } catch (error) {
    throw new UsageError(`The script is not valid JavaScript, and nothing was run: ${messageOf(error)}`)
  }
}

/** Values in order, then optionally an object of named arguments. */
function argumentsOf(action: ActionManifest, given: unknown[]): Record<string, unknown> {
  const last = given.at(-1)
  const hasNamed = typeof last === 'object' && last !== null && !Array.isArray(last)
  return hasNamed ? nameArguments(action, given.slice(0, -1), { ...last }) : nameArguments(action, given, {})
}

/** `extract` and `getRef` give their data, with the text beside it. The rest give their text. */
function resultOf({ name }: ActionManifest, { text, data }: Outcome): unknown {
  return name === 'extract' || name === 'get-ref' ? { ...(data as object), text } : text
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof ActionFailed) return error.outcome
  return { status: error instanceof UsageError ? 'usage' : 'failed', text: `The script failed: ${messageOf(error)}` }
}

/** A page may send an approved change after the last action, so the script waits for those before it ends. */
async function changesIn(spaces: Set<string | undefined>, since: number, client: Client): Promise<ReportedChange[]> {
  const outcomes = await Promise.all([...spaces].map((space) => client.call({ method: 'awaitChanges', space, since })))
  for (const { status, text } of outcomes) if (status === 'done' && text) showProgress({ kind: 'step', text })
  return outcomes.flatMap(({ changes = [] }) => changes)
}

/** Notes in `changed` each Space in which the script made or tried a change. */
async function play(
  script: Script,
  client: Client,
  options: CommandLine['options'],
  out: object,
  changed: Set<string | undefined>,
): Promise<Outcome> {
  const running = new Set<Promise<Outcome>>()
  // Set by a step that needs the user, which catching its error must not get past, or by an error that nothing awaited.
  let halted: Outcome | undefined
  process.on('unhandledRejection', (error) => (halted ??= outcomeOf(error)))

  const where = { space: options.space, signedOut: options['signed-out'] }
  const functions = ACTIONS.map((action) => async (...given: unknown[]) => {
    if (halted) throw new ActionFailed(halted)
    const args = { ...where, ...argumentsOf(action, given) }
    const call = sendAction(client, action, args)
    running.add(call)
    const outcome = await call.finally(() => running.delete(call))
    if (outcome.changes) changed.add(args.space as string | undefined)
    if (outcome.status === 'needs_user') halted ??= outcome
    if (outcome.status !== 'done') throw new ActionFailed(outcome)
    return resultOf(action, outcome)
  })
  // One name serves both: `console()` is the action, and `console.log` prints.
  Object.assign(functions[ACTIONS.findIndex(({ name }) => name === 'console')]!, out)

  const data = await script(createRequire(resolve('script.js')), ...functions)
  // An action with no `await` before it would otherwise be cancelled, and the script called done.
  do await Promise.allSettled(running).then(() => nextTurn())
  while (running.size > 0)
  const text = typeof data === 'string' ? data : inspect(data, { depth: null, maxArrayLength: null })
  return halted ?? { status: 'done', text: data === undefined ? '' : text, data }
}

export async function runScript({ options }: CommandLine): Promise<Printable> {
  const script = compile(await pipedText())
  const client = await Client.started()
  const logged: string[] = []
  const log = (...parts: unknown[]): void => void logged.push(format(...parts))
  const out = options.json ? { ...console, log, info: log, debug: log, table: log, dir: log } : console
  const [changed, startedAt] = [new Set<string | undefined>(), Date.now()]
  const played = await play(script, client, options, out, changed).catch(outcomeOf)
  const outcome = changed.size > 0 ? { ...played, changes: await changesIn(changed, startedAt, client) } : played
  client.close()
  return { ...outcome, json: { ok: outcome.status === 'done', ...outcome, logged } }
}
