import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { root } from '../../../scripts/setup/files.js'
import { ownHome } from '../../support/own-home.js'
import { commandAt, connectMcp } from './interfaces.js'

const ERRAND = [process.execPath, path.join(root, 'bin', 'errand.cjs')]
const CONTROL = /@(\d+)(?: \[([\w-]+)\])?(?: ("(?:[^"\\]|\\.)*"))?/g

/** @param {string} snapshot */
export function errandControls(snapshot) {
  return [...snapshot.matchAll(CONTROL)].map(([, number, role = 'link', name = '""']) => ({
    ref: `@${number}`,
    role,
    // A table row escapes its bars, which JSON does not know.
    name: JSON.parse(name.replace(/\\(.)/g, (escape, character) => (character === '|' ? '|' : escape))),
  }))
}

/** @param {import('./tools.js').Field[]} fields */
const fillActions = (fields) => fields.map(({ ref, text }) => ({ action: 'fill', target: ref, text }))

/** @param {import('./tools.js').Setting} setting */
async function startApp({ folder, origin, onClose, isFirstUse }) {
  const place = { cwd: folder, env: { ...ownHome(path.join(folder, 'user')), ERRAND_HOME: path.join(folder, 'home') } }
  const cli = commandAt(ERRAND, place)
  const status = async () => JSON.parse(await cli('status', '--json'))
  let ended
  onClose(() => cli('quit').then(() => ended))
  if (!isFirstUse) {
    const [command, ...args] = [...ERRAND, 'serve', '--headless', '--trust', origin]
    const app = spawn(command, args, { env: { ...process.env, ...place.env }, stdio: ['ignore', 'ignore', 'pipe'] })
    const complaints = readAll(app.stderr)
    ended = once(app, 'exit')
    while (!(await status()).running) {
      if (app.exitCode !== null) throw new Error(`Errand did not start. ${await complaints}`)
      await sleep(100)
    }
  }
  return { place, cli, status }
}

/** @type {import('./tools.js').Start} */
export async function errandMcp(setting) {
  const { place, status } = await startApp(setting)
  const { call, definitions, close } = await connectMcp([...ERRAND, 'mcp'], place)
  setting.onClose(close)
  return {
    definitions,
    pid: async () => (await status()).pid,
    open: (url) => call('browser_navigate', { url }),
    snapshot: () => call('browser_snapshot'),
    nextPage: (cursor) => call('browser_snapshot', { cursor }),
    wholePage: () => call('browser_snapshot', { full: true, budget: 0 }),
    controlsOnly: () => call('browser_snapshot', { mode: 'interactive', full: true, budget: 0 }),
    controlsIn: errandControls,
    click: (target) => call('browser_click', { target }),
    fill: (fields) => call('browser_batch', { actions: fillActions(fields) }),
  }
}

/** @type {import('./tools.js').Start} */
export async function errandCli(setting) {
  const { cli } = await startApp(setting)
  return {
    open: (url) => cli('navigate', url),
    snapshot: () => cli('snapshot'),
    listTabs: () => cli('tabs'),
    controlsIn: errandControls,
    click: (target) => cli('click', target),
    fill: (fields) => cli('batch', JSON.stringify(fillActions(fields))),
  }
}
