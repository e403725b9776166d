import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { promisify } from 'node:util'
import { test as base } from './window.ts'

export const xdotool = async (...args: (string | number)[]) =>
  (await promisify(execFile)('xdotool', args.map(String))).stdout.trim()

/** For tests of the real pointer, keyboard and focus. A window manager runs from before the first window opens. */
export const test = base.extend<{ windowManager: void }>({
  windowManager: [
    async ({}, use) => {
      base.skip(process.platform !== 'linux', 'It needs X11.')
      const manager = spawn('openbox', ['--startup', 'echo ready'], { stdio: ['ignore', 'pipe', 'ignore'] })
      const ended = once(manager, 'exit')
      await once(manager.stdout, 'data')
      await use()
      manager.kill()
      await ended
    },
    { auto: true },
  ],
})
