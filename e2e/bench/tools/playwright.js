import fs from 'node:fs/promises'
import path from 'node:path'
import { offlineChromium, peerModules } from '../paths.js'
import { commandAt, connectMcp } from './interfaces.js'
import { outlineControls } from './outline.js'

const SERVER = [process.execPath, path.join(peerModules, '@playwright', 'mcp', 'cli.js')]
const SWITCHES = ['--headless', '--isolated', '--executable-path', offlineChromium, '--viewport-size', '1280x800']

/**
 * @param {string[]} switches
 * @returns {import('./tools.js').Start}
 */
export const playwrightMcp =
  (...switches) =>
  async ({ folder, onClose }) => {
    const commandLine = [...SERVER, ...SWITCHES, '--codegen', 'none', ...switches]
    const { call, definitions, close } = await connectMcp(commandLine, { cwd: folder })
    onClose(close)

    /**
     * An action saves its snapshot to a file. A caller needs to read it only when the reply lists no changes.
     * @param {string} name
     * @param {object} input
     */
    async function act(name, input) {
      const reply = await call(name, input)
      const file = /\[Snapshot\]\((.+)\)/.exec(reply)?.[1]
      if (!file || reply.includes('### Snapshot changes')) return reply
      return `${reply}\n${await fs.readFile(path.resolve(folder, file), 'utf8')}`
    }
    return {
      definitions,
      open: (url) => act('browser_navigate', { url }),
      snapshot: () => call('browser_snapshot'),
      controlsIn: outlineControls,
      click: (target) => act('browser_click', { target }),
      async fill(fields) {
        const typed = fields.map(({ ref, name, text }) => ({ target: ref, name, type: 'textbox', value: text }))
        const reply = await act('browser_fill_form', { fields: typed })
        return reply.includes('### Snapshot') ? reply : `${reply}\n${await call('browser_snapshot')}`
      },
    }
  }

/** @type {import('./tools.js').Start} */
export async function playwrightCli({ folder, onClose }) {
  const env = { PLAYWRIGHT_MCP_EXECUTABLE_PATH: offlineChromium, XDG_CACHE_HOME: folder, NO_UPDATE_NOTIFIER: '1' }
  const commandLine = [process.execPath, path.join(peerModules, 'playwright-core', 'cli.js'), 'cli']
  const cli = commandAt(commandLine, { cwd: folder, env })
  onClose(() => cli('close'))
  return { open: (url) => cli('open', url), listTabs: () => cli('tab-list') }
}
