import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { ActionManifest, Outcome } from '../../shared/socket/protocol.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { Client } from '../connection/client.ts'
import { nameArguments, UsageError } from '../syntax/arguments.ts'
import type { CommandLine } from '../syntax/command-line.ts'
import { showProgress, type Printable } from '../terminal/output.ts'

/** What a command or a script may give besides the action's own arguments. */
interface Extras {
  space?: string
  signedOut?: boolean
  output?: string
}

/** Saves an outcome's picture, and names the file in its place. */
function withPictureSaved({ image, ...outcome }: Outcome, output?: string): Outcome {
  if (!image) return outcome
  const path = output ? resolve(output) : join(mkdtempSync(join(tmpdir(), 'errand-')), 'screenshot.png')
  const bytes = Buffer.from(image.base64, 'base64')
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, bytes)
  return {
    ...outcome,
    text: `${outcome.text}\n${path}`,
    files: [...(outcome.files ?? []), { path, bytes: bytes.length }],
  }
}

export async function sendAction(client: Client, { name }: ActionManifest, given: object): Promise<Outcome> {
  const { space, signedOut, output, ...args } = given as Extras
  const request = { method: 'action', action: name, args, space, signedOut, cwd: process.cwd() } as const
  const outcome = await client.call(request, { onProgress: showProgress })
  return withPictureSaved(outcome, output)
}

async function readBatch(written: string | string[] = '-'): Promise<unknown> {
  const text = written === '-' ? await (await import('../terminal/input.ts')).pipedText() : [written].flat().join(' ')
  try {
    const parsed = JSON.parse(text) as { actions?: unknown } | null
    return parsed?.actions ?? parsed
  } catch (error) {
    throw new UsageError(
      `The actions are not valid JSON: ${messageOf(error)}. Give a list such as '[{"action":"click","target":"@8"}]', or pipe one in.`,
    )
  }
}

export async function runAction(action: ActionManifest, { values, options }: CommandLine): Promise<Printable> {
  const { 'signed-out': signedOut, json: _json, help: _help, ...named } = options
  const args = nameArguments(action, values, { ...named, signedOut })
  if (action.name === 'batch') args.actions = await readBatch(args.actions as string | string[] | undefined)
  const missing = action.parameters.required?.find((name) => args[name] === undefined)
  if (missing) throw new UsageError(`${missing} is missing. For example: errand ${action.examples[0]}`)

  const client = await Client.started()
  return sendAction(client, action, args).finally(() => client.close())
}
