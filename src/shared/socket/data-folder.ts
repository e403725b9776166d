import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

/** The data folder. It depends on nothing else that an MCP client might leave out of the environment. */
export function dataFolder(): string {
  if (process.env.ERRAND_HOME) return resolve(process.env.ERRAND_HOME)
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Errand')
  if (process.platform === 'win32') return join(homedir(), 'AppData', 'Roaming', 'Errand')
  return join(homedir(), '.config', 'Errand')
}

/** The Node that a packaged app has for the `errand` command. `resources` is the folder of its archive. */
export function packagedNode(resources: string): string {
  return join(resources, 'bin', process.platform === 'win32' ? 'node.exe' : 'node')
}
