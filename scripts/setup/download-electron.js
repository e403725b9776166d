import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import {
  cache,
  fingerprint,
  inScratchFolder,
  pinnedVersion,
  modules,
  readJson,
  readText,
  remove,
  writeIfChanged,
} from './files.js'
import { say } from './output.js'
import { tryRun } from './run.js'

const electronPackage = path.join(modules, 'electron')
const dist = path.join(electronPackage, 'dist')
/** Electron's installer writes this last. */
const pathFile = path.join(electronPackage, 'path.txt')
const failureRecord = path.join(cache, 'electron-download-failure.json')

const RETRY_AFTER_MS = 24 * 60 * 60 * 1000
const STALLED_AFTER_MS = 20_000

export const MIRROR_ADVICE =
  "To get the current Electron, set ELECTRON_MIRROR to the URL of a mirror of Electron's releases\n" +
  '(ending in a slash), or ERRAND_ELECTRON to an Electron binary, and run this again.'

export function findDownloadedElectron() {
  const relativePath = readText(pathFile)
  const version = readText(path.join(dist, 'version'))?.replace(/^v/, '')
  if (!relativePath || version !== pinnedVersion('electron')) return undefined
  const binary = path.join(dist, relativePath)
  return fs.existsSync(binary) ? binary : undefined
}

/** What would be downloaded, and from where. Hashed, because a mirror's URL can hold a password. */
function downloadSource() {
  const mirror = process.env.npm_config_electron_mirror || process.env.ELECTRON_MIRROR || ''
  return createHash('sha256')
    .update(`${pinnedVersion('electron')} ${mirror}`)
    .digest('hex')
}

export function downloadFailedRecently() {
  const failure = readJson(failureRecord)
  return failure?.source === downloadSource() && Math.abs(Date.now() - failure.time) < RETRY_AFTER_MS
}

/**
 * Stops the installer once it no longer writes anything. A fixed deadline would cut off a slow
 * connection, and with none, a firewall that stays silent holds it for five minutes.
 * @param {string} downloads
 */
async function runInstaller(downloads) {
  const stalled = new AbortController()
  let lastSeen = ''
  const watchdog = setInterval(() => {
    const seen = fingerprint(downloads) + fingerprint(dist)
    if (seen === lastSeen) stalled.abort()
    lastSeen = seen
  }, STALLED_AFTER_MS)

  // The installer ignores a proxy unless it is told to look, and does not know npm's own setting.
  const proxy = process.env.https_proxy || process.env.HTTPS_PROXY || process.env.npm_config_https_proxy
  const proxying = (proxy || process.env.http_proxy || process.env.HTTP_PROXY) && {
    ELECTRON_GET_USE_PROXY: 'true',
    https_proxy: proxy,
  }
  const { output } = await tryRun([process.execPath, path.join(electronPackage, 'install.js')], {
    env: { TMPDIR: downloads, TEMP: downloads, ELECTRON_OVERRIDE_DIST_PATH: undefined, ...proxying },
    signal: stalled.signal,
  })
  clearInterval(watchdog)
  return stalled.signal.aborted ? 'the server stopped answering' : (/^\w*Error\b.*/m.exec(output)?.[0] ?? output)
}

/** @returns {Promise<string | undefined>} the binary, or undefined if the download failed */
export async function downloadElectron() {
  say(`Downloading Electron ${pinnedVersion('electron')}…`)
  await Promise.all([remove(pathFile), remove(dist)])
  const problem = await inScratchFolder(runInstaller)

  const binary = findDownloadedElectron()
  if (binary) {
    await remove(failureRecord)
  } else {
    say(`The download failed (${problem}).`)
    writeIfChanged(failureRecord, JSON.stringify({ source: downloadSource(), time: Date.now() }))
  }
  return binary
}
