import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Outcome, Progress } from '../../shared/socket/protocol.ts'
import type { CommandLine } from '../syntax/command-line.ts'

/** What a command prints: `text`, or with `--json`, `json` if it has a shape of its own. */
export interface Printable extends Outcome {
  json?: unknown
}

const EXIT_CODES = { done: 0, failed: 1, usage: 2, needs_user: 3 }

/** Text from a page or a model must not drive the terminal. */
function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, ' ')
}

export function showProgress({ text }: Progress): void {
  process.stderr.write(`${harmless(text)}\n`)
}

export function print({ json, ...outcome }: Printable, asJson: boolean): void {
  const isDone = outcome.status === 'done'
  process.exitCode = EXIT_CODES[outcome.status]
  const text = asJson ? JSON.stringify(json ?? { ok: isDone, ...outcome }) : harmless(outcome.text)
  // A reader that has seen enough, as `head` has, closes the pipe.
  if (text) (asJson || isDone ? process.stdout : process.stderr).on('error', () => {}).write(`${text}\n`)
}

export function withDataAsJson(outcome: Outcome): Printable {
  return { ...outcome, json: outcome.data }
}

/** Saves an export where `--output` says, or else prints it. One that `isJson` is its own `--json` form. */
export function writeOutput(content: string, { output }: CommandLine['options'], isJson: boolean): Printable {
  if (typeof output !== 'string')
    return { status: 'done', text: content.trimEnd(), json: isJson ? JSON.parse(content) : undefined }
  const path = resolve(output)
  writeFileSync(path, content)
  return { status: 'done', text: `Saved ${path}`, files: [{ path, bytes: Buffer.byteLength(content) }] }
}
