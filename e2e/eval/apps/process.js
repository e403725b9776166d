import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { appModules } from '../paths.js'

const START_MS = 120_000
/** Ports that were given out, and that their app may not have bound yet. */
const given = new Set()

/** @returns {Promise<number>} */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  if (given.has(port)) return freePort()
  given.add(port)
  return port
}

/**
 * Runs an installed app in the stage's folder, and gives its origin once `readyPath` answers.
 * @param {import('../cases.js').Stage} stage
 * @param {string} script
 * @param {(port: number) => string[]} argsFor
 * @param {string} readyPath
 */
export async function startApp({ folder, onClose }, script, argsFor, readyPath) {
  const port = await freePort()
  const child = spawn(process.execPath, [path.join(appModules, script), ...argsFor(port)], { cwd: folder })
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (output = (output + text).slice(-2000)))
  const ended = once(child, 'exit')
  onClose(() => child.kill('SIGKILL') && ended)

  const origin = `http://127.0.0.1:${port}`
  const deadline = Date.now() + START_MS
  while (!(await fetch(origin + readyPath).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || Date.now() > deadline) throw new Error(`${script} did not start.\n${output}`)
    await sleep(250)
  }
  return origin
}

/**
 * @param {string} url
 * @param {{ method?: string, body?: object, headers?: Record<string, string> }} [request]
 */
export async function fetchJson(url, { method, body, headers } = {}) {
  const response = await fetch(url, {
    method,
    headers: { accept: 'application/json', 'content-type': 'application/json', ...headers },
    body: body && JSON.stringify(body),
  })
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`)
  return response.json()
}
