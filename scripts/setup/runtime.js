import fs from 'node:fs'
import path from 'node:path'
import { chooseElectron } from './choose-electron.js'
import { MIRROR_ADVICE } from './download-electron.js'
import { cache, writeIfChanged } from './files.js'
import { nodeApiVersionOf } from './node-api.js'
import { say } from './output.js'
import { checkSandbox } from './sandbox.js'
import { ensureSqliteAddon, PREBUILT_NODE_API, sqliteBuildTools } from './sqlite.js'
import { ensureSystemPackages } from './system-packages.js'
import { ensureTestRuntime, TEST_RUNTIME_NOTICE } from './test-runtime.js'

/** @param {boolean} forTests */
function programsToRunWith(forTests) {
  if (forTests)
    return [
      'xvfb-run',
      'xauth',
      'chromium',
      'openbox',
      'xdotool',
      'firefox-esr',
      'gnome-keyring-daemon',
      'secret-tool',
      'dbus-daemon',
      'dbus-send',
      'dunst',
    ]
  return process.env.DISPLAY ? [] : ['xvfb-run', 'xauth']
}

/**
 * @param {string} binary
 * @param {string[]} programs
 */
async function prepareFallback(binary, programs) {
  say(`${TEST_RUNTIME_NOTICE}\n${MIRROR_ADVICE}`)
  const isUnpacked = fs.existsSync(binary)
  await ensureSystemPackages(binary, [...programs, ...(isUnpacked ? [] : ['unzip']), ...sqliteBuildTools()])
  // Both must end before a failure releases the lock.
  for (const result of await Promise.allSettled([ensureTestRuntime(), ensureSqliteAddon()])) {
    if (result.status === 'rejected') throw result.reason
  }
  if (!isUnpacked) await ensureSystemPackages(binary, [])
}

/**
 * Gets an Electron and everything that it needs to run Errand.
 * @param {boolean} forTests
 */
export async function ensureRuntime(forTests) {
  const electron = await chooseElectron()
  const { binary, source } = electron
  const programs = programsToRunWith(forTests)

  if (source === 'fallback') {
    await prepareFallback(binary, programs)
  } else {
    // Unit tests load SQLite in this Node, not in Electron.
    const nodeIsTooOld = forTests && Number(process.versions.napi) < PREBUILT_NODE_API
    await ensureSystemPackages(binary, [...programs, ...(nodeIsTooOld ? sqliteBuildTools() : [])])
    if (nodeIsTooOld || (source === 'override' && (await nodeApiVersionOf(binary)) < PREBUILT_NODE_API)) {
      if (sqliteBuildTools().length > 0) await ensureSystemPackages(binary, sqliteBuildTools())
      await ensureSqliteAddon()
    }
  }
  await checkSandbox(electron)
  return electron
}

/**
 * Tells the CLI and the tests which Electron to start. An override lasts only as long as its variable.
 * @param {import('./choose-electron.js').Electron} electron
 */
export function recordRuntime({ binary, source }) {
  if (source === 'override') return
  const record = { electron: binary, fallback: source === 'fallback' }
  writeIfChanged(path.join(cache, 'runtime.json'), `${JSON.stringify(record, null, 2)}\n`)
}
