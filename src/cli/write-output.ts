import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { CommandLine } from './command-line.ts'
import type { Printable } from './output.ts'

/** Saves an export where `--output` says, or else prints it. One that `isJson` is its own `--json` form. */
export function writeOutput(content: string, { output }: CommandLine['options'], isJson: boolean): Printable {
  if (typeof output !== 'string')
    return { status: 'done', text: content.trimEnd(), json: isJson ? JSON.parse(content) : undefined }
  const path = resolve(output)
  writeFileSync(path, content)
  return { status: 'done', text: `Saved ${path}`, files: [{ path, bytes: Buffer.byteLength(content) }] }
}
