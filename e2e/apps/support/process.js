import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

const START_MS = 180_000
/** Ports that were given out, and that their app may not have bound yet. */
const given = new Set()

/**
 * @param {import('node:net').Server} server
 * @returns {Promise<number>} The free port of loopback that it listens on.
 */
export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server.address().port
}

export async function freePort() {
  const server = createServer()
  const port = await listen(server)
  await once(server.close(), 'close')
  if (given.has(port)) return freePort()
  given.add(port)
  return port
}

/**
 * An app gets none of the developer's variables, and a proxy that refuses every request for the outside.
 * @param {import('./stage.js').Stage} stage
 */
async function offlineEnvironment({ folder, onClose }) {
  const deadEnd = createServer((socket) => socket.destroy())
  const proxy = `http://127.0.0.1:${await listen(deadEnd)}`
  onClose(() => deadEnd.close())
  const { PATH, SystemRoot } = process.env
  const proxies = { http_proxy: proxy, https_proxy: proxy, no_proxy: '127.0.0.1' }
  return { PATH, SystemRoot, HOME: folder, LANG: 'C.UTF-8', DO_NOT_TRACK: '1', ...proxies }
}

/**
 * Runs a server until the stage closes, and returns once it is ready.
 * @param {import('./stage.js').Stage} stage
 * @param {string[]} command
 * @param {() => Promise<boolean>} isReady
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export async function startServer(stage, [program, ...args], isReady, options = {}) {
  const env = { ...(await offlineEnvironment(stage)), ...options.env }
  const child = spawn(program, args, { cwd: stage.folder, detached: true, ...options, env })
  await once(child, 'spawn')
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (output = (output + text).slice(-2000)))
  const ended = once(child, 'exit')
  const kill = () => {
    try {
      // Its whole group is ended, because PHP and Dovecot start workers.
      process.kill(-Number(child.pid), 'SIGKILL')
    } catch {
      child.kill('SIGKILL')
    }
  }
  process.once('exit', kill)
  stage.onClose(() => {
    process.off('exit', kill)
    kill()
    return ended
  })

  const deadline = Date.now() + START_MS
  while (!(await isReady().catch(() => false))) {
    if (child.exitCode !== null || Date.now() > deadline)
      throw new Error(`This did not start: ${program} ${args.join(' ')}\n${output}`)
    await sleep(150)
  }
}

/**
 * Runs a web server on a free port, and gives its origin once `readyPath` answers.
 * @param {import('./stage.js').Stage} stage
 * @param {(port: number) => string[]} commandFor
 * @param {string} readyPath
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export async function startWebServer(stage, commandFor, readyPath, options) {
  const port = await freePort()
  const origin = `http://127.0.0.1:${port}`
  await startServer(stage, commandFor(port), async () => (await fetch(origin + readyPath)).ok, options)
  return origin
}

/** @param {import('node:net').NetConnectOpts} address */
export async function accepts(address) {
  const socket = connect(address)
  await once(socket, 'connect')
  socket.destroy()
  return true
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
