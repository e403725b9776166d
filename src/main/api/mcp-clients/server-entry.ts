import { dirname, join } from 'node:path'
import { packagedNode } from '../../../shared/socket/data-folder.ts'

// MCP clients pass on almost none of the environment. Without the display, no pause could ever be answered.
const PASSED_ON = [
  'ERRAND_HOME',
  'ERRAND_ELECTRON',
  ...(process.platform === 'linux'
    ? ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR', 'DBUS_SESSION_BUS_ADDRESS']
    : []),
]

/** A packaged app has the command, with a Node of its own, and the skill file beside its archive. */
function filesFor(root: string): string {
  return root.endsWith('.asar') ? dirname(root) : root
}

export function skillPath(root: string): string {
  return join(filesFor(root), 'resources', 'skill', 'SKILL.md')
}

/** How an MCP client starts Errand. `root` is the app's folder. */
export function serverEntry(root: string): { command: string; args: string[]; env?: object } {
  const set = PASSED_ON.filter((name) => process.env[name])
  const env = set.length > 0 ? Object.fromEntries(set.map((name) => [name, process.env[name]])) : undefined
  const files = filesFor(root)
  const command = files === root ? (process.env.ERRAND_NODE ?? 'node') : packagedNode(files)
  return { command, args: [join(files, 'bin', 'errand.cjs'), 'mcp'], env }
}

/** What the user pastes into the settings of any other client. */
export function mcpConfig(root: string): string {
  return JSON.stringify({ mcpServers: { errand: serverEntry(root) } }, undefined, 2)
}
