import type { Outcome, Progress } from '../shared/socket/protocol.ts'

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
