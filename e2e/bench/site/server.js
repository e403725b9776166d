import { EventEmitter, once } from 'node:events'
import fs from 'node:fs/promises'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { corpusFolder, peerModules } from '../paths.js'
import { headersFor } from './headers.js'
import { LATE_MS, OWN_PAGES, SLOW_REQUEST } from './own-pages.js'

const DEADLINE_MS = 120_000
const remoteScript = `<script>${await fs.readFile(path.join(import.meta.dirname, 'remote.js'), 'utf8')}</script>`

/** @type {import('node:http').RequestListener} */
async function respond(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://site')
  if (pathname === SLOW_REQUEST) await sleep(LATE_MS)
  if (pathname === SLOW_REQUEST || pathname === '/favicon.ico') return void response.writeHead(204).end()
  const own = OWN_PAGES[pathname]?.(searchParams)
  const body = own ?? (await fs.readFile(path.join(corpusFolder, pathname)).catch(() => undefined))
  if (body === undefined) return void response.writeHead(404).end()
  const extension = own ? '.html' : path.extname(pathname)
  response.writeHead(200, headersFor(extension))
  response.write(body)
  response.end(extension === '.html' ? remoteScript : undefined)
}

/** Serves the pages to one browser, and keeps a line to the page that it loaded last. */
export async function startSite() {
  const { WebSocketServer } = createRequire(import.meta.url)(path.join(peerModules, 'ws'))
  const server = createServer(respond).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const sockets = new WebSocketServer({ server, verifyClient: (client) => client.origin === origin })
  const events = new EventEmitter()
  let page
  let nextId = 0
  sockets.on('connection', (socket) => {
    page = socket
    socket.on('error', () => {})
    socket.on('message', (message) => {
      const reply = JSON.parse(message)
      events.emit(`reply ${reply.id}`, reply)
    })
    events.emit('load')
  })

  /** @param {string} event */
  const next = (event) =>
    once(events, event, { signal: AbortSignal.timeout(DEADLINE_MS) }).catch(() => {
      throw new Error(`The page sent no ${event} within ${DEADLINE_MS / 1000} s.`)
    })

  /**
   * Runs a function in the page.
   * @param {Function} work
   * @param {unknown} [argument]
   */
  async function evaluate(work, argument) {
    const id = ++nextId
    page.send(JSON.stringify({ id, source: `(${work.toString()})(${JSON.stringify(argument)})` }))
    const [{ value, error }] = await next(`reply ${id}`)
    if (error) throw new Error(error)
    return value
  }

  return {
    origin,
    evaluate,
    /**
     * Gives the result of `navigate` once the page that it opens has loaded.
     * @template T
     * @param {() => Promise<T>} navigate
     */
    async loading(navigate) {
      const [, result] = await Promise.all([next('load'), navigate()])
      return result
    },
    close() {
      for (const socket of sockets.clients) socket.terminate()
      server.close().closeAllConnections()
    },
  }
}

/** @typedef {Awaited<ReturnType<typeof startSite>>} Site */
