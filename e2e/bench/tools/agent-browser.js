import path from 'node:path'
import { agentBrowserBinary } from '../fetch/peers.js'
import { offlineChromium, peerModules } from '../paths.js'
import { commandAt, connectMcp } from './interfaces.js'
import { outlineControls } from './outline.js'

/** Compact is its smallest form that keeps the page's text. */
const WHOLE_PAGE = { interactive: false, compact: true }
const CHANGES = 'snapshot --compact --delta'

/** @param {import('./tools.js').Setting} setting */
async function startDaemon({ folder, onClose, isFirstUse }) {
  const env = {
    AGENT_BROWSER_EXECUTABLE_PATH: offlineChromium,
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_SOCKET_DIR: folder,
  }
  const place = { cwd: folder, env }
  const cli = commandAt([agentBrowserBinary], place)
  onClose(() => cli('close'))
  if (!isFirstUse) await cli('set', 'viewport', '1280', '800')
  return { place, cli }
}

/** @type {import('./tools.js').Start} */
export async function agentBrowserMcp(setting) {
  const { place } = await startDaemon(setting)
  const server = await connectMcp([agentBrowserBinary, 'mcp'], place)
  setting.onClose(server.close)
  const call = (name, input) => server.call(`agent_browser_${name}`, input)
  // This is its default over MCP.
  const controlsOnly = () => call('snapshot')
  const changes = () => call('snapshot', { ...WHOLE_PAGE, delta: true })
  return {
    definitions: server.definitions,
    open: async (url) => `${await call('open', { url })}\n${await controlsOnly()}`,
    snapshot: controlsOnly,
    controlsOnly,
    wholePage: () => call('snapshot', WHOLE_PAGE),
    async baseline() {
      await changes()
      return call('snapshot', WHOLE_PAGE)
    },
    controlsIn: outlineControls,
    click: async (ref) => `${await call('click', { selector: `@${ref}` })}\n${await changes()}`,
    async fill(fields) {
      const replies = []
      for (const { ref, text } of fields) replies.push(await call('fill', { selector: `@${ref}`, text }))
      return [...replies, await changes()].join('\n')
    },
  }
}

/** @type {import('./tools.js').Start} */
export async function agentBrowserCli(setting) {
  const { place, cli } = await startDaemon(setting)
  const throughNpm = commandAt([process.execPath, path.join(peerModules, '.bin', 'agent-browser')], place)
  return {
    open: (url) => cli('open', url),
    listTabs: () => cli('tab', 'list'),
    listTabsThroughNpm: () => throughNpm('tab', 'list'),
    baseline: () => cli('snapshot', '--compact', '--delta', '--full'),
    controlsIn: outlineControls,
    click: (ref) => cli('batch', '--bail', `click @${ref}`, CHANGES),
    fill: (fields) => cli('batch', '--bail', ...fields.map(({ ref, text }) => `fill @${ref} "${text}"`), CHANGES),
  }
}
