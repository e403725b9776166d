import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { entryIn, setEntryIn } from './settings-file.ts'

const ENTRY = { command: 'C:\\Program Files\\"Errand"\\node.exe', args: ['mcp'], env: { DISPLAY: ':0' } }

function clientWith(name: string, content?: string | Buffer) {
  const folder = mkdtempSync(join(tmpdir(), 'errand-client-'))
  const file = join(folder, name)
  if (content !== undefined) writeFileSync(file, content)
  return { name, folder, file, key: 'servers' }
}

test.each([
  ['a.json', undefined],
  ['a.json', ' \n'],
  ['a.json', '// kept\n{}'],
  ['a.json', '{"kept":1,"servers":{"errand":{"command":"old"}}}'],
  ['a.toml', undefined],
  ['a.toml', '# kept\r\nwhen = 2026-01-01\r\n\r\n[other]\r\nkey = 1'],
  ['a.toml', 'servers = { kept = { command = "a" } }\n'],
  ['a.toml', '[servers.errand]\ncommand = "old"\n\n[servers.errand.env]\nA = "1"\n\n[servers.kept]\ncommand = "a"\n'],
])('an entry is set in and removed from %s with %j', (name, content) => {
  const client = clientWith(name, content)
  setEntryIn(client, ENTRY)
  expect(entryIn(client)).toEqual(ENTRY)
  setEntryIn(client, undefined)
  expect(entryIn(client)).toBeUndefined()
  expect(readFileSync(client.file, 'utf8').includes('kept')).toBe(content?.includes('kept') ?? false)
})

test.each([
  ['a.json', '{"servers": {'],
  ['a.json', '{"servers": []}'],
  ['a.json', Buffer.from('\uFEFF{}', 'utf16le')],
  ['a.toml', '[servers\n'],
])('%s with %j is left as it is', (name, content) => {
  const client = clientWith(name, content)
  expect(() => setEntryIn(client, ENTRY)).toThrow(/could not be read, and was left as it is/)
  expect(readFileSync(client.file)).toEqual(Buffer.from(content))
})
