// Every form of every tool, and their life cycle.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { remove } from '../../../scripts/setup/files.js'
import { say } from '../../../scripts/setup/output.js'
import { rest } from '../site/in-page.js'
import { startSite } from '../site/server.js'
import { agentBrowserCli, agentBrowserMcp } from './agent-browser.js'
import { devtoolsCli, devtoolsMcp } from './devtools.js'
import { errandCli, errandMcp } from './errand.js'
import { playwrightCli, playwrightMcp } from './playwright.js'

/**
 * @typedef {object} Setting
 * @property {string} folder Empty, and removed afterwards.
 * @property {string} origin
 * @property {boolean} isFirstUse Start nothing ahead of the first call.
 * @property {(close: () => unknown) => void} onClose
 *
 * @typedef {{ ref: string, role: string, name: string }} Control
 * @typedef {Control & { text: string }} Field
 *
 * @typedef {object} Driver Each call gives all the text that its caller would read. A form has what its measures need.
 * @property {(url: string) => Promise<string>} open Navigates and gives the first snapshot.
 * @property {() => Promise<string>} [snapshot] With no arguments.
 * @property {() => Promise<string>} [wholePage] Absent where `snapshot` is the whole page.
 * @property {() => Promise<string>} [controlsOnly]
 * @property {() => Promise<string>} [baseline] The snapshot to take before a step, if not `snapshot`.
 * @property {(snapshot: string) => Control[]} [controlsIn]
 * @property {(ref: string) => Promise<string>} [click] Acts and gives the new state.
 * @property {(fields: Field[]) => Promise<string>} [fill]
 * @property {() => Promise<string>} [listTabs]
 * @property {() => Promise<string>} [definitions]
 *
 * @typedef {(setting: Setting) => Promise<Driver>} Start
 * @typedef {{ label: string, tool: string, start: Start, roles: string[] }} Form
 * @typedef {Awaited<ReturnType<typeof startTool>>} Tool
 */

export const ERRAND = 'Errand'
export const ERRAND_CLI = 'Errand CLI'

/** @type {Form[]} */
export const FORMS = [
  { label: ERRAND, tool: 'errand', start: errandMcp, roles: ['mcp', 'steps'] },
  { label: ERRAND_CLI, tool: 'errand', start: errandCli, roles: ['cli', 'steps'] },
  { label: 'PW', tool: 'pw', start: playwrightMcp(), roles: ['mcp', 'steps'] },
  { label: 'PW no settle', tool: 'pw', start: playwrightMcp('--timeout-settle', '0'), roles: ['steps'] },
  { label: 'PW CLI', tool: 'pw', start: playwrightCli, roles: ['cli'] },
  { label: 'CDT', tool: 'cdt', start: devtoolsMcp, roles: ['mcp', 'steps'] },
  { label: 'CDT CLI', tool: 'cdt', start: devtoolsCli, roles: ['cli'] },
  { label: 'AB', tool: 'ab', start: agentBrowserMcp, roles: ['mcp', 'steps'] },
  { label: 'AB CLI', tool: 'ab', start: agentBrowserCli, roles: ['cli', 'steps'] },
]

/** @type {Set<{ close: () => Promise<void> }>} */
const running = new Set()

/**
 * Starts one form with a browser, a folder and a site of its own.
 * @param {Form} form
 */
export async function startTool({ label, start }, { isFirstUse = false } = {}) {
  const site = await startSite()
  // Not in the cache, whose path may be too long for a socket's.
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'errand-bench-'))
  const closers = [() => remove(folder), () => site.close()]
  async function close() {
    while (closers.length > 0) {
      await Promise.resolve(closers.pop()()).catch((error) => say(`${label} did not close cleanly: ${error.message}`))
    }
    running.delete(entry)
  }
  const entry = { close }
  running.add(entry)

  const startedAt = performance.now()
  const driver = await start({ folder, origin: site.origin, isFirstUse, onClose: (closer) => closers.push(closer) })
  return {
    ...driver,
    label,
    site,
    startedAt,
    close,
    /**
     * Opens a page and lets it come to rest.
     * @param {string} pagePath
     */
    async visit(pagePath) {
      await site.loading(() => driver.open(site.origin + pagePath))
      await site.evaluate(rest)
    },
  }
}

/**
 * Starts the forms and warms each up on an empty page. `closeTools` ends them.
 * @param {Form[]} forms
 * @param {string} role
 */
export async function startTools(forms, role) {
  const tools = []
  for (const form of forms.filter(({ roles }) => roles.includes(role))) {
    const tool = await startTool(form)
    await tool.visit('/own/empty')
    tools.push(tool)
  }
  return tools
}

export async function closeTools() {
  await Promise.all([...running].map(({ close }) => close()))
}
