// Reads and edits another program's list of MCP servers, and keeps the rest of its file, comments included.
import { existsSync, readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import * as toml from '@decimalturn/toml-patch'
import { writeFileSync } from 'atomically'
import { applyEdits, modify, parse, type ParseError } from 'jsonc-parser'
import { z } from 'zod'
import { messageOf } from '../../../shared/text/strings.ts'
import type { McpClient } from './clients.ts'

type Table = Record<string, unknown>

const NAME = 'errand'
const table = z.record(z.string(), z.unknown(), 'Its list of servers has an unknown form')

function parseJson(text: string): unknown {
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [first] = errors
  if (first) throw new Error(`It has a mistake in line ${text.slice(0, first.offset).split('\n').length}`)
  return value ?? {}
}

function read({ file, key }: McpClient, edited?: string): { text: string; settings: Table; servers: Table } {
  try {
    const text =
      edited ?? (existsSync(file) ? new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)) : '')
    // A copy has the plain prototypes that a comparison needs.
    const settings = table.parse(structuredClone(file.endsWith('.toml') ? toml.parse(text) : parseJson(text)))
    return { text, settings, servers: table.parse(settings[key] ?? {}) }
  } catch (error) {
    const cause = error instanceof z.ZodError ? error.issues[0]!.message : messageOf(error).trim().split('\n')[0]
    throw new Error(`${file} could not be read, and was left as it is. ${cause}.`, { cause: error })
  }
}

/** Errand's entry in the client's settings, if it has one. */
export function entryIn(client: McpClient): Table | undefined {
  return table.safeParse(read(client).servers[NAME]).data
}

/** With no entry, Errand is taken off the list. Nothing here waits, so the client has next to no time to write in between. */
export function setEntryIn(client: McpClient, entry: Table | undefined): void {
  const { file, key } = client
  const { text, settings, servers } = read(client)
  const { [NAME]: _old, ...others } = servers
  const wanted = entry ? { ...servers, [NAME]: entry } : others
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: /^ +/m.exec(text)?.[0].length ?? 2 }
  const edited = file.endsWith('.toml')
    ? toml.patch(text, { ...toml.parse(text), [key]: { ...toml.parse(text)[key], [NAME]: entry } })
    : applyEdits(text, modify(text, [key, NAME], entry, { formattingOptions }))

  const after = read(client, edited)
  if (!isDeepStrictEqual({ ...after.settings, [key]: after.servers }, { ...settings, [key]: wanted }))
    throw new Error(
      `${file} could not be edited safely, and was left as it is. Copy the configuration into it instead.`,
    )
  writeFileSync(file, edited)
}
