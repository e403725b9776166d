// Small apps of our own, which show what real frameworks send.
import fs from 'node:fs'
import path from 'node:path'
import { readJson, readText, writeIfChanged } from '../../../scripts/setup/files.js'
import { fromNpm, installation, runQuietly } from '../support/install.js'
import { startWebServer } from '../support/process.js'
import { filesIn, stateOfRecords } from '../support/state.js'

const STORE = path.join(import.meta.dirname, 'store.js')
const NEXT = '../../node_modules/next/dist/bin/next'
const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: '1' }

/**
 * The app's folder is copied next to its framework, and built there. Its seed.json is its first data, in which all
 * under `view` is incidental.
 * @param {object} app
 * @param {string} app.name
 * @param {Record<string, string>} app.dependencies
 * @param {(site: string) => Promise<unknown>} [app.build]
 * @param {(port: number) => string[]} [app.argsFor] For Node.
 * @returns {import('../support/app.js').App}
 */
function ownApp({ name, dependencies, build, argsFor = (port) => ['server.js', `${port}`], ...rest }) {
  const sources = path.join(import.meta.dirname, name)
  const framework = fromNpm(name, dependencies)
  const site = installation(`${name}/site`, [filesIn(sources), readText(STORE)], async (folder) => {
    fs.cpSync(sources, path.join(folder, name), { recursive: true })
    fs.copyFileSync(STORE, path.join(folder, 'store.js'))
    writeIfChanged(path.join(folder, 'package.json'), JSON.stringify({ type: 'module' }))
    await build?.(path.join(folder, name))
  })
  async function launch(stage) {
    const env = { ...NO_TELEMETRY, DATA_FILE: path.join(stage.folder, 'data.json') }
    fs.copyFileSync(path.join(sources, 'seed.json'), env.DATA_FILE)
    const cwd = path.join(site.folder, name)
    const url = await startWebServer(stage, (port) => [process.execPath, ...argsFor(port)], '/', { cwd, env })
    return { url, state: async () => stateOfRecords(readJson(env.DATA_FILE), (key) => key === 'view') }
  }
  return { name, install: () => framework.install().then(site.install), launch, startPages: ['/'], ...rest }
}

export const next = ownApp({
  name: 'next',
  dependencies: { next: '16.5.3', react: '19.3.1', 'react-dom': '19.3.1' },
  build: (cwd) => runQuietly([process.execPath, NEXT, 'build'], { cwd, env: NO_TELEMETRY }),
  argsFor: (port) => [NEXT, 'start', '--hostname', '127.0.0.1', '--port', `${port}`],
  startPages: ['/', '/account'],
})

export const trpc = ownApp({
  name: 'trpc',
  dependencies: { '@trpc/client': '11.25.2', '@trpc/server': '11.25.2' },
  async build(root) {
    const { build } = await import('vite')
    await build({ root, configFile: false, logLevel: 'warn' })
  },
  // The second page sends its queries as POST, as many tRPC apps do.
  startPages: ['/', '/?post'],
})

export const socketIo = ownApp({
  name: 'socket-io',
  dependencies: { 'socket.io': '4.8.4' },
  startPages: ['/?transport=websocket', '/?transport=polling'],
})
