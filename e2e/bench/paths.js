import path from 'node:path'
import { cache } from '../../scripts/setup/files.js'

export const benchCache = path.join(cache, 'bench')
export const corpusFolder = path.join(benchCache, 'pages')
export const peersFolder = path.join(benchCache, 'peers')
export const peerModules = path.join(peersFolder, 'node_modules')
export const offlineChromium = path.join(benchCache, 'offline-chromium.sh')
