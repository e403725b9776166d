import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { ActionManifest, Outcome } from '../../shared/socket/protocol.ts'
import type { Client } from '../connection/client.ts'
import { showProgress } from '../output.ts'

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
  return withPictureSaved(await client.call(request, { onProgress: showProgress }), output)
}
