import os from 'node:os'
import path from 'node:path'
import { cache, readJson, root } from '../../scripts/setup/files.js'
import { tryRun } from '../../scripts/setup/run.js'
import { PEER_VERSIONS } from './fetch/peers.js'
import { offlineChromium } from './paths.js'

export const runtimeRecord = path.join(cache, 'runtime.json')

async function electronVersions() {
  const electron = process.env.ERRAND_ELECTRON ?? readJson(runtimeRecord).electron
  const script = '`Electron ${process.versions.electron}`'
  const { ok, output } = await tryRun([electron, '-p', script], { env: { ELECTRON_RUN_AS_NODE: '1' } })
  return ok ? output : 'an unknown Electron'
}

/** What a reader needs to compare this run with another. */
export async function describeMachine() {
  const commit = await tryRun(['git', 'describe', '--always', '--dirty'])
  const chromium = await tryRun([offlineChromium, '--version'])
  const { version } = readJson(path.join(root, 'package.json'))
  const peers = Object.entries(PEER_VERSIONS).map((peer) => peer.join(' '))
  return {
    Date: new Date().toISOString(),
    Machine: `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${Math.round(os.totalmem() / 2 ** 30)} GB`,
    'Load at the start': os.loadavg()[0].toFixed(1),
    System: `${os.type()} ${os.release()}, Node ${process.versions.node}`,
    Errand: `${version}${commit.ok ? ` (${commit.output})` : ''} on ${await electronVersions()}`,
    'Peers (PW, CDT, AB)': `${peers.join(', ')} on ${/Chrom\w+ [\d.]+/.exec(chromium.output)?.[0]}`,
  }
}
