import { lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse as parseToml } from '@decimalturn/toml-patch'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { parse as parseJson } from 'jsonc-parser'
import { expect, openWindow, test } from '../support/window.ts'

const CODEX = `# My settings\nmodel = "small" # for now\n\n[mcp_servers.notes]\ncommand = "notes"\n\n[projects."/home/me/a b"]\ntrust_level = "trusted"\n`
const VS_CODE = `\uFEFF{\r\n\t// Mine\r\n\t"servers": {\r\n\t\t"notes": { "command": "notes" },\r\n\t},\r\n\t"inputs": []\r\n}\r\n`
const MOVED = { numStartups: 3, mcpServers: { errand: { command: 'old', args: [], env: { MINE: '1' }, timeout: 9 } } }

test('one click adds Errand to an assistant’s settings, and keeps the rest', async ({ errand, site }) => {
  const home = join(errand.folder, 'person')
  const put = (path: string, text: string) => {
    mkdirSync(dirname(join(home, path)), { recursive: true })
    writeFileSync(join(home, path), text, { mode: 0o600 })
  }
  const read = (path: string) => readFileSync(join(home, path), 'utf8')
  put('.codex/config.toml', CODEX)
  put('.config/Code/User/mcp.json', VS_CODE)
  put('.claude/settings.json', '{}')
  put('dotfiles/claude.json', JSON.stringify(MOVED, undefined, 2))
  symlinkSync(join(home, 'dotfiles/claude.json'), join(home, '.claude.json'))
  put('.cursor/mcp.json', '{\n  "mcpServers": {\n    "notes": {"command" "notes"}\n')
  const folders = { HOME: home, XDG_CONFIG_HOME: join(home, '.config'), CODEX_HOME: '', CLAUDE_CONFIG_DIR: '' }
  const win = await openWindow(errand, folders)
  await win.button('Skip for now').click()
  await win.openSettings('Outside agents')
  const row = (name: string) =>
    win.ui.getByRole('list', { name: 'Assistants' }).getByRole('listitem').filter({ hasText: name })
  await expect(row('Claude Desktop')).toContainText('Not found')
  await expect(row('Cursor')).toContainText(/could not be read.*line 3/)
  await win.picture('assistants')

  for (const click of ['Connect Codex', 'Connect VS Code', 'Update Claude Code']) await win.button(click).click()
  for (const name of ['Codex', 'VS Code', 'Claude Code']) await expect(row(name)).toContainText('Connected')
  for (const line of CODEX.split('\n')) expect(read('.codex/config.toml')).toContain(line)
  expect(read('.config/Code/User/mcp.json')).toContain('\t// Mine\r\n')
  expect(parseJson(read('.config/Code/User/mcp.json'))).toMatchObject({
    servers: { notes: { command: 'notes' }, errand: { type: 'stdio' } },
    inputs: [],
  })
  expect(JSON.parse(read('.claude.json'))).toMatchObject({
    numStartups: 3,
    mcpServers: { errand: { args: [expect.stringContaining('errand.cjs'), 'mcp'], env: { MINE: '1' }, timeout: 9 } },
  })
  expect(lstatSync(join(home, '.claude.json')).isSymbolicLink()).toBe(true)
  expect(statSync(join(home, '.claude.json')).mode & 0o777).toBe(0o600)

  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport(parseToml(read('.codex/config.toml')).mcp_servers.errand))
  const opened = await client.callTool({ name: 'browser_navigate', arguments: { url: site.page('<h1>Reached</h1>') } })
  await client.close()
  expect(JSON.stringify(opened)).toContain('Reached')

  await win.button('Disconnect Codex').click()
  await expect(row('Codex')).toContainText('Not connected')
  expect(read('.codex/config.toml').replace(/\n+/g, '\n')).toBe(CODEX.replace(/\n+/g, '\n'))
  await win.app.close()
})
