// Installs the peers outside the app's dependencies, and gives them a Chromium that stays on loopback.
import fs from 'node:fs'
import path from 'node:path'
import { readJson, writeIfChanged } from '../../../scripts/setup/files.js'
import { say, SetupError } from '../../../scripts/setup/output.js'
import { findOnPath, npm, run } from '../../../scripts/setup/run.js'
import { offlineChromium, peerModules, peersFolder } from '../paths.js'
import { OFFLINE_SWITCHES } from '../../support/offline-switches.js'

export const PEER_VERSIONS = {
  '@playwright/mcp': '0.0.88',
  'chrome-devtools-mcp': '1.17.0',
  'agent-browser': '0.41.2',
}
/** The site's line to its pages needs a WebSocket server, which Node lacks. */
const DEPENDENCIES = { ...PEER_VERSIONS, ws: '8.23.4' }

export const agentBrowserBinary = path.join(peerModules, 'agent-browser', 'bin', `agent-browser-linux-${process.arch}`)

/** @param {string} word */
const shellQuoted = (word) => `'${word.replaceAll("'", "'\\''")}'`

function writeChromiumWrapper() {
  const chromium = process.env.ERRAND_CHROMIUM ?? findOnPath('chromium')
  if (!chromium) throw new SetupError('The peers need Chromium. Install "chromium", or name it in ERRAND_CHROMIUM.')
  // Ours come last, so that they win over a peer's own.
  const switches = OFFLINE_SWITCHES.map(shellQuoted).join(' ')
  writeIfChanged(offlineChromium, `#!/bin/sh\nexec ${shellQuoted(chromium)} "$@" ${switches}\n`)
  fs.chmodSync(offlineChromium, 0o755)
}

export async function ensurePeers() {
  writeChromiumWrapper()
  const isInstalled = Object.entries(DEPENDENCIES).every(
    ([name, version]) => readJson(path.join(peerModules, name, 'package.json'))?.version === version,
  )
  if (!isInstalled) {
    say('Fetching the peers, once.')
    writeIfChanged(
      path.join(peersFolder, 'package.json'),
      JSON.stringify({ private: true, dependencies: DEPENDENCIES }),
    )
    const install = npm(['install', '--prefix', peersFolder, '--ignore-scripts', '--no-audit', '--no-fund'])
    await run('Installing the peers', install, { cwd: peersFolder, quiet: true })
  }
  // Its install script would have done this.
  fs.chmodSync(agentBrowserBinary, 0o755)
}
