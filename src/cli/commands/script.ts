import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { format, inspect } from 'node:util'
import { compileFunction } from 'node:vm'
import type { ActionManifest, Outcome } from '../../shared/socket/protocol.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { ACTIONS } from '../actions.ts'
import { nameArguments, UsageError } from '../syntax/arguments.ts'
import { Client } from '../connection/client.ts'
import type { CommandLine } from '../syntax/command-line.ts'
import { pipedText } from '../terminal/input.ts'
import { functionName } from '../syntax/names.ts'
import type { Printable } from '../terminal/output.ts'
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
  const scope = ['console', 'require', ...ACTIONS.map(functionName)]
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

async function play(script: Script, client: Client, options: CommandLine['options'], out: object): Promise<Outcome> {
  const running = new Set<Promise<Outcome>>()
  // Set by a step that needs the user, which catching its error must not get past, or by an error that nothing awaited.
  let halted: Outcome | undefined
  process.on('unhandledRejection', (error) => (halted ??= outcomeOf(error)))

  const where = { space: options.space, signedOut: options['signed-out'] }
  const functions = ACTIONS.map((action) => async (...given: unknown[]) => {
    if (halted) throw new ActionFailed(halted)
    const call = sendAction(client, action, { ...where, ...argumentsOf(action, given) })
    running.add(call)
    const outcome = await call.finally(() => running.delete(call))
    if (outcome.status === 'needs_user') halted ??= outcome
    if (outcome.status !== 'done') throw new ActionFailed(outcome)
    return resultOf(action, outcome)
  })

  const data = await script(out, createRequire(resolve('script.js')), ...functions)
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
  const outcome = await play(script, client, options, out).catch(outcomeOf)
  client.close()
  return { ...outcome, json: { ok: outcome.status === 'done', ...outcome, logged } }
}
