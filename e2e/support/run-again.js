import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { SetupError } from '../../scripts/setup/output.js'
import { findOnPath } from '../../scripts/setup/run.js'

/** The command that gives another a display, if it has none. */
export function virtualDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY) return []
  if (!findOnPath('xvfb-run')) throw new SetupError('There is no display. Install the xvfb package.')
  return ['xvfb-run', '-a', '-s', '-screen 0 1920x1080x24']
}

/**
 * Runs this script again under another command, and takes its exit code.
 * @param {string[]} wrapper
 */
export async function runAgainUnder([program, ...args]) {
  const child = spawn(program, [...args, ...process.argv], { stdio: 'inherit', detached: true })
  // xvfb-run passes no signal on, so its whole group gets it.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.kill(-Number(child.pid), signal))
  process.exitCode = (await once(child, 'exit'))[0] ?? 1
}
