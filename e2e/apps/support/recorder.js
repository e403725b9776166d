// A proxy in front of an app, which notes all that the app is sent.
import http from 'node:http'
import { connect } from 'node:net'
import { listen } from './process.js'

const KEPT_BYTES = 4000
const KEPT_HEADERS = ['content-type', 'next-action', 'sec-fetch-dest']
/** A request that takes longer than this is taken for a long poll, which nobody should wait for. */
const LONG_POLL_MS = 3000

/**
 * @typedef {object} Message An HTTP request, or a WebSocket frame, whose method is `FRAME`.
 * @property {number} at
 * @property {string} method
 * @property {string} path
 * @property {Record<string, string>} [headers]
 * @property {string} body
 * @property {number} [status]
 */

/**
 * Reads the first frame that a WebSocket client sent, if all of it has come.
 * @param {Buffer} bytes
 */
function firstFrame(bytes) {
  const shortLength = bytes[1] & 127
  const lengthBytes = { 126: 2, 127: 8 }[shortLength] ?? 0
  const start = 2 + lengthBytes + 4
  if (bytes.length < start) return undefined
  const lowBytes = Math.min(lengthBytes, 4)
  const end = start + (lengthBytes ? bytes.readUIntBE(start - 4 - lowBytes, lowBytes) : shortLength)
  if (bytes.length < end) return undefined
  const payload = bytes.subarray(start, end).map((byte, index) => byte ^ bytes[start - 4 + (index % 4)])
  return { payload, end, isControl: Boolean(bytes[0] & 8) }
}

/** @param {() => string} appUrl Asked for each request, because an app that is reset moves to another port. */
export async function startRecorder(appUrl) {
  /** @type {Message[]} */
  const messages = []
  const unanswered = new Set()
  const sockets = new Set()
  let activeAt = 0

  function note(fields) {
    activeAt = Date.now()
    messages.push({ at: activeAt, body: '', ...fields })
    return messages.at(-1)
  }

  const server = http.createServer((request, response) => {
    const { method, url: path, headers } = request
    const kept = Object.fromEntries(KEPT_HEADERS.map((name) => [name, headers[name]]))
    const message = note({ method, path, headers: kept })
    if (headers.accept !== 'text/event-stream') unanswered.add(message)
    const onward = http.request(appUrl(), { method, path, headers, agent: false }, (answer) => {
      message.status = answer.statusCode
      response.writeHead(answer.statusCode, answer.rawHeaders)
      answer.on('error', () => response.destroy()).pipe(response)
    })
    onward.on('error', () => response.destroy())
    request.on('data', (chunk) => (message.body = (message.body + chunk).slice(0, KEPT_BYTES))).pipe(onward)
    response.on('close', () => {
      unanswered.delete(message)
      activeAt = Date.now()
      // A whole request counts even if the page has gone, as with a beacon.
      if (!request.complete || method === 'GET') onward.destroy()
    })
  })

  server.on('upgrade', ({ url: path, headers }, socket) => {
    note({ method: 'UPGRADE', path })
    const onward = connect(Number(new URL(appUrl()).port), '127.0.0.1')
    // Without extensions the frames are not compressed, and can be read.
    const lines = Object.entries(headers).filter(([name]) => name !== 'sec-websocket-extensions')
    onward.write([`GET ${path} HTTP/1.1`, ...lines.map((line) => line.join(': ')), '', ''].join('\r\n'))
    let unread = Buffer.alloc(0)
    socket.on('data', (chunk) => {
      unread = Buffer.concat([unread, chunk])
      for (let frame; (frame = firstFrame(unread)); unread = unread.subarray(frame.end))
        if (!frame.isControl) note({ method: 'FRAME', path, body: frame.payload.toString('utf8', 0, KEPT_BYTES) })
    })
    socket.on('error', () => onward.destroy()).pipe(onward)
    onward.on('error', () => socket.destroy()).pipe(socket)
  })
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))))

  return {
    url: `http://127.0.0.1:${await listen(server)}`,
    messages,
    /** For how many milliseconds the app has had nothing to do. */
    quietFor: () => ([...unanswered].some(({ at }) => Date.now() - at < LONG_POLL_MS) ? 0 : Date.now() - activeAt),
    close() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}
