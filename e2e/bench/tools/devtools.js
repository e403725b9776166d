import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { offlineChromium, peerModules } from '../paths.js'
import { commandAt, connectMcp } from './interfaces.js'

const SWITCHES = [
  '--headless',
  '--isolated',
  '--executablePath',
  offlineChromium,
  '--no-usage-statistics',
  '--no-performance-crux',
]
const env = { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1', CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1' }
const CONTROL = /uid=(\w+) (\w+)(?: "(.*?)")?/g

/** @param {string} name */
const program = (name) => [process.execPath, path.join(peerModules, '.bin', name)]

/** @type {import('./tools.js').Start} */
export async function devtoolsMcp({ folder, onClose }) {
  const commandLine = [...program('chrome-devtools-mcp'), ...SWITCHES, '--viewport', '1280x800']
  const server = await connectMcp(commandLine, { cwd: folder, env })
  onClose(server.close)
  const call = (name, input) => server.call(name, { pageId: 1, ...input })
  return {
    definitions: server.definitions,
    open: async (url) => `${await call('navigate_page', { url, timeout: 60_000 })}\n${await call('take_snapshot')}`,
    snapshot: () => call('take_snapshot'),
    controlsIn: (snapshot) => [...snapshot.matchAll(CONTROL)].map(([, ref, role, name = '']) => ({ ref, role, name })),
    click: (uid) => call('click', { uid, includeSnapshot: true }),
    fill: (fields) =>
      call('fill_form', {
        elements: fields.map(({ ref, text }) => ({ uid: ref, value: text })),
        includeSnapshot: true,
      }),
  }
}

/** @type {import('./tools.js').Start} */
export async function devtoolsCli({ folder, onClose }) {
  const session = ['--sessionId', randomUUID()]
  const cli = commandAt(program('chrome-devtools'), { cwd: folder, env })
  onClose(() => cli('stop', ...session))
  await cli('start', ...SWITCHES, ...session)
  return { open: (url) => cli('new_page', url, ...session), listTabs: () => cli('list_pages', ...session) }
}
