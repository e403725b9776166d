import { text as readAll } from 'node:stream/consumers'
import { format, inspect } from 'node:util'
import { compileFunction } from 'node:vm'
import type { ActionManifest, Outcome } from '../shared/protocol.ts'
import { messageOf } from '../shared/text.ts'
import { ACTIONS, nameArguments, UsageError } from './actions.ts'
import { Client } from './client.ts'
import type { CommandLine } from './command-line.ts'
import { showProgress, withPictureSaved, type Printable } from './output.ts'

class ActionFailed extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.text)
  }
}

function functionName({ name }: ActionManifest): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
}

/** Values in order, then optionally an object of named arguments. */
function argumentsOf(action: ActionManifest, given: unknown[]): Record<string, unknown> {
  const last = given.at(-1)
  const hasNamed = typeof last === 'object' && last !== null && !Array.isArray(last)
  return { ...nameArguments(action, hasNamed ? given.slice(0, -1) : given), ...(hasNamed && last) }
}

/** `extract` and `getRef` give their data, with the text beside it. The rest give their text. */
function resultOf({ name }: ActionManifest, { text, data }: Outcome): unknown {
  return name === 'extract' || name === 'get-ref' ? { ...(data as object), text } : text
}

export async function runScript({ options }: CommandLine): Promise<Printable> {
  const source = process.stdin.isTTY ? '' : await readAll(process.stdin)
  if (!source.trim())
    throw new UsageError(`The script is empty. Pipe it in: echo "console.log(await snapshot())" | errand script`)
  let script: (...scope: unknown[]) => Promise<unknown>
  try {
    script = compileFunction(`return (async () => {${source}\n})()`, ['console', ...ACTIONS.map(functionName)], {
      filename: 'script',
    }) as typeof script
  } catch (error) {
    throw new UsageError(`The script is not valid JavaScript, and nothing was run: ${messageOf(error)}`)
  }

  const client = await Client.started()
  let paused: ActionFailed | undefined
  const functions = ACTIONS.map((action) => async (...given: unknown[]) => {
    // Catching the error is no way past a step that needs the user.
    if (paused) throw paused
    const { space = options.space, output, ...args } = argumentsOf(action, given) as { space?: string; output?: string }
    const where = {
      space: space as string | undefined,
      signedOut: options['signed-out'] as boolean | undefined,
      cwd: process.cwd(),
    }
    const outcome = await client.call(
      { method: 'action', action: action.name, args, ...where },
      { onProgress: showProgress },
    )
    if (outcome.status === 'needs_user') paused = new ActionFailed(outcome)
    if (outcome.status !== 'done') throw paused ?? new ActionFailed(outcome)
    return resultOf(action, withPictureSaved(outcome, output))
  })

  const logged: string[] = []
  const scriptConsole = options.json
    ? { ...console, log: (...parts: unknown[]) => logged.push(format(...parts)) }
    : console
  const finish = (outcome: Outcome): Printable => ({
    ...outcome,
    json: { ok: outcome.status === 'done', ...outcome, logged },
  })
  try {
    const data = await script(scriptConsole, ...functions)
    const text =
      data === undefined ? '' : typeof data === 'string' ? data : inspect(data, { depth: null, maxArrayLength: null })
    return finish(paused?.outcome ?? { status: 'done', text, data })
  } catch (error) {
    if (error instanceof ActionFailed) return finish(error.outcome)
    return finish({
      status: error instanceof UsageError ? 'usage' : 'failed',
      text: `The script failed: ${messageOf(error)}`,
    })
  } finally {
    client.close()
  }
}
