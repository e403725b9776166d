import { join } from 'node:path'

// MCP clients pass on almost none of the environment. Without the display, no pause could ever be answered.
const PASSED_ON = [
  'ERRAND_HOME',
  'ERRAND_ELECTRON',
  ...(process.platform === 'linux'
    ? ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR', 'DBUS_SESSION_BUS_ADDRESS']
    : []),
]

/** What the user pastes into an MCP client's settings. `root` is the app's folder. */
export function mcpConfig(root: string): string {
  const set = PASSED_ON.filter((name) => process.env[name])
  const env = set.length > 0 ? Object.fromEntries(set.map((name) => [name, process.env[name]])) : undefined
  const errand = { command: process.env.ERRAND_NODE ?? 'node', args: [join(root, 'bin', 'errand.cjs'), 'mcp'], env }
  return JSON.stringify({ mcpServers: { errand } }, undefined, 2)
}
