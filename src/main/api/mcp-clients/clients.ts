import { existsSync, readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

export interface McpClient {
  name: string
  /** It is there once the client has been run. */
  folder: string
  file: string
  /** The key under which the file lists its servers. */
  key: string
  /** The client wants each server to say how it is reached. */
  namesTransport?: true
}

/** Installed on Windows as a package, Claude Desktop reads a private copy of the roaming folder. */
function claudeDesktopFolder(appData: string): string {
  const packages = join(appData, '..', 'Local', 'Packages')
  const own = existsSync(packages) && readdirSync(packages).find((name) => name.startsWith('Claude_'))
  return own ? join(packages, own, 'LocalCache', 'Roaming', 'Claude') : join(appData, 'Claude')
}

function settingsIn(folder: string, file: string): Pick<McpClient, 'folder' | 'file'> {
  return { folder, file: join(folder, file) }
}

/** `appData` is the system's folder for applications' settings. */
export function mcpClients(appData: string): McpClient[] {
  const home = homedir()
  const { CLAUDE_CONFIG_DIR: claude, CODEX_HOME: codex } = process.env
  return [
    {
      name: 'Claude Code',
      folder: claude || join(home, '.claude'),
      file: join(claude || home, '.claude.json'),
      key: 'mcpServers',
      namesTransport: true,
    },
    {
      name: 'Claude Desktop',
      ...settingsIn(claudeDesktopFolder(appData), 'claude_desktop_config.json'),
      key: 'mcpServers',
    },
    { name: 'Codex', ...settingsIn(codex || join(home, '.codex'), 'config.toml'), key: 'mcp_servers' },
    { name: 'Cursor', ...settingsIn(join(home, '.cursor'), 'mcp.json'), key: 'mcpServers' },
    { name: 'VS Code', ...settingsIn(join(appData, 'Code', 'User'), 'mcp.json'), key: 'servers', namesTransport: true },
  ]
}
