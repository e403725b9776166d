import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { SocketCommand } from '../../../shared/commands.ts'
import { ADDRESS_FILE, MAX_MESSAGE_LENGTH, TOO_LONG, type Reply } from '../../../shared/socket/protocol.ts'
import { readLines } from '../../../shared/socket/read-lines.ts'
import { commandsOpenTo, type AnyCommand, type CommandProgress } from '../command.ts'
import { writeFailure, writeProgress, writeResult } from './outcomes.ts'

// macOS has the lowest limit on the length of a socket's path.
const LONGEST_SOCKET_PATH = 100

function serve(socket: Socket, commands: Map<unknown, AnyCommand>): void {
  const running = new Map<number, AbortController>()
  const send = (reply: Reply): void => {
    if (socket.writable) socket.write(`${JSON.stringify(reply)}\n`)
  }
  const refuse = (text: string, id?: number): void => send({ id, outcome: { status: 'usage', text } })

  const onLine = async (line: string): Promise<void> => {
    let message: { id?: unknown; method?: unknown; requestId?: number } | null
    try {
      message = JSON.parse(line) as typeof message
    } catch {
      return refuse('That message is not JSON. Send one JSON object on each line, or use the errand command.')
    }
    const id = message?.id
    if (typeof id !== 'number' || running.has(id)) return refuse('Each message needs a number of its own as its id.')
    if (message!.method === 'cancel') return running.get(message!.requestId!)?.abort()
    const name = message!.method as SocketCommand
    const command = commands.get(name)
    if (!command) return refuse(`method: Give one of ${[...commands.keys()].join(', ')}.`, id)
    const { data: input, error } = command.input.safeParse(message)
    if (error) return refuse(`${error.issues[0]!.path.join('.')}: ${error.issues[0]!.message}`, id)

    const stop = new AbortController()
    const report = (progress: CommandProgress): void => send({ id, progress: writeProgress(progress) })
    running.set(id, stop)
    try {
      send({ id, outcome: writeResult(name, await command.run(input, { signal: stop.signal, report }), input) })
    } catch (failure) {
      send({ id, outcome: writeFailure(name, failure) })
    }
    running.delete(id)
  }
  readLines(socket, onLine, MAX_MESSAGE_LENGTH, () => {
    refuse(TOO_LONG)
    socket.end().resume()
  })
  // A client that has disconnected cannot receive an outcome, so its actions and their pauses end.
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

/** Returns the function that stops it. The caller holds the single-instance lock, so an existing socket is stale. */
export async function listen(home: string, table: Record<string, AnyCommand>): Promise<() => void> {
  const commands = commandsOpenTo('socket', table)
  const address = chooseAddress(home)
  const isFile = process.platform !== 'win32'
  if (isFile) rmSync(address, { force: true })
  const server = createServer((socket) => serve(socket, commands))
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
