import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { readLines } from '../../shared/socket/read-lines.ts'
import {
  ADDRESS_FILE,
  MAX_MESSAGE_LENGTH,
  TOO_LONG,
  type Outcome,
  type Progress,
  type Reply,
  type Request,
} from '../../shared/socket/protocol.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { requestSchema } from './socket/request-schema.ts'

export type Handler = (
  request: Exclude<Request, { method: 'cancel' }>,
  signal: AbortSignal,
  progress: (progress: Progress) => void,
) => Promise<Outcome>

// The shortest limit on a socket's path is macOS's.
const LONGEST_SOCKET_PATH = 100

function serve(socket: Socket, handle: Handler): void {
  const running = new Map<number, AbortController>()
  const send = (reply: Reply): void => {
    if (socket.writable) socket.write(`${JSON.stringify(reply)}\n`)
  }
  const refuse = (text: string, id?: number): void => send({ id, outcome: { status: 'usage', text } })

  const onLine = (line: string): void => {
    let message: { id?: unknown } | null
    try {
      message = JSON.parse(line) as typeof message
    } catch {
      return refuse('That message is not JSON. Send one JSON object on each line, or use the errand command.')
    }
    const id = message?.id
    if (typeof id !== 'number' || running.has(id)) return refuse('Each message needs a number of its own as its id.')
    const { data: request, error } = requestSchema.safeParse(message)
    if (!request) return refuse(`${error.issues[0]!.path.join('.')}: ${error.issues[0]!.message}`, id)
    if (request.method === 'cancel') return running.get(request.requestId)?.abort()

    const stop = new AbortController()
    running.set(id, stop)
    void handle(request, stop.signal, (progress) => send({ id, progress }))
      .catch((failure: unknown): Outcome => ({ status: 'failed', text: messageOf(failure) }))
      .then((outcome) => send({ id, outcome }))
      .finally(() => running.delete(id))
  }
  readLines(socket, onLine, MAX_MESSAGE_LENGTH, () => {
    refuse(TOO_LONG)
    socket.end().resume()
  })
  // A client that has gone can hear of no outcome, so its actions and their pauses end with it.
  socket.on('error', () => socket.destroy()).on('close', () => running.forEach((stop) => stop.abort()))
}

function chooseAddress(home: string): string {
  // Only the pipe's creator may write to it, and its name is in a file that only this user can read.
  if (process.platform === 'win32') return `\\\\.\\pipe\\errand-${randomUUID()}`
  const usual = join(home, 'errand.sock')
  return Buffer.byteLength(usual) <= LONGEST_SOCKET_PATH
    ? usual
    : join(mkdtempSync(join(tmpdir(), 'errand-')), 'errand.sock')
}

/** The caller must hold the single-instance lock, which makes any socket already there a stale one. */
export async function listen(home: string, handle: Handler): Promise<() => void> {
  const address = chooseAddress(home)
  const isFile = process.platform !== 'win32'
  if (isFile) rmSync(address, { force: true })
  const server = createServer((socket) => serve(socket, handle))
  // There must be no moment at which another user could connect.
  const mask = process.umask(0o077)
  server.listen(address)
  process.umask(mask)
  await once(server, 'listening')
  if (isFile) chmodSync(address, 0o600)
  writeFileSync(join(home, ADDRESS_FILE), address, { mode: 0o600 })

  return () => {
    rmSync(join(home, ADDRESS_FILE), { force: true })
    server.close()
    if (isFile && dirname(address) !== home) rmSync(dirname(address), { recursive: true, force: true })
  }
}
