import fs from 'node:fs'
import path from 'node:path'
import { SetupError } from './output.js'
import { tryRun } from './run.js'

const SETUID = 0o4000

/**
 * Chromium's sandbox on Linux needs user namespaces, which Ubuntu 24.04 restricts, or else a setuid helper.
 * @param {import('./choose-electron.js').Electron} electron
 */
export async function checkSandbox({ binary, source }) {
  if (process.platform !== 'linux' || process.getuid?.() === 0) return
  const helper = path.join(path.dirname(fs.realpathSync(binary)), 'chrome-sandbox')
  const stats = fs.statSync(helper, { throwIfNoEntry: false })
  if (!stats || (stats.uid === 0 && stats.mode & SETUID)) return
  if ((await tryRun(['unshare', '--user', '--map-root-user', 'true'])).ok) return

  // An AppArmor profile may allow this binary what it denies to others, so the slow, sure test comes last.
  const { ok, output } = await tryRun([binary, '--version'], { signal: AbortSignal.timeout(10_000) })
  if (ok || !/sandbox/i.test(output)) return

  const quoted = `'${helper.replaceAll("'", "'\\''")}'`
  const caution =
    source === 'fallback'
      ? "\nThis gives root's rights to a file of the test runtime. Prefer the current Electron if you can get it."
      : ''
  throw new SetupError(
    "This system restricts user namespaces, so Electron's sandbox needs its helper to run as root.\n" +
      `Run this, then try again:\n\n  sudo chown root:root ${quoted} && sudo chmod 4755 ${quoted}\n${caution}`,
  )
}
