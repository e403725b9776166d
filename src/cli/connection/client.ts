import { readFileSync, statSync } from 'node:fs'
import { connect, type Socket } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Request } from '../../shared/commands.ts'
import { dataFolder } from '../../shared/socket/data-folder.ts'
import { readLines } from '../../shared/socket/read-lines.ts'
import {
  ADDRESS_FILE,
  MAX_MESSAGE_LENGTH,
  TOO_LONG,
  type AppStatus,
  type Outcome,
  type Progress,
  type Reply,
} from '../../shared/socket/protocol.ts'

export interface CallOptions {
  onProgress?: (progress: Progress) => void
  signal?: AbortSignal
}

const LOST: Outcome = {
  status: 'failed',
  text: 'Errand stopped before it answered. The action may or may not have happened: check before you repeat it.',
}

export const FROZEN: Outcome<never> = {
  status: 'failed',
  text: 'Errand is running, but does not answer. End its process, and try again.',
}
const ANSWER_DEADLINE_MS = 10_000

/** One connection to the running app. Calls on it may overlap. */
export class Client {
  private readonly waiting = new Map<number, CallOptions & { resolve: (outcome: Outcome) => void }>()
  private nextId = 1

  private constructor(private readonly socket: Socket) {
    readLines(socket, (line) => {
      const reply = JSON.parse(line) as Reply
      const call = this.waiting.get(reply.id!)
      if ('progress' in reply) return call?.onProgress?.(reply.progress)
      this.waiting.delete(reply.id!)
      call?.resolve(reply.outcome)
    })
    socket.on('close', () => this.waiting.forEach(({ resolve }) => resolve(LOST)))
  }

  /** Gives nothing if the app is not running. */
  static ifRunning(): Promise<Client | undefined> {
    return new Promise((resolve) => {
      try {
        const address = readFileSync(join(dataFolder(), ADDRESS_FILE), 'utf8')
        // A stale address in a shared temporary folder could have become someone else's.
        if (process.getuid && statSync(address).uid !== process.getuid()) return resolve(undefined)
        const socket: Socket = connect(address, () => resolve(new Client(socket))).on('error', () => resolve(undefined))
      } catch {
        resolve(undefined)
      }
    })
  }

  static async started(): Promise<Client> {
    return (await Client.ifRunning()) ?? (await import('./launch.ts')).startInBackground(() => Client.ifRunning())
  }

  /** One call on a connection of its own, which starts the app if need be. */
  static async once<Data>(request: Request): Promise<Outcome<Data>> {
    const client = await Client.started()
    return client.call<Data>(request).finally(() => client.close())
  }

  /** Gives nothing if the app is not running. */
  static async status(): Promise<Outcome<AppStatus> | undefined> {
    const client = await Client.ifRunning()
    return client?.ask<AppStatus>('status').finally(() => client.close())
  }

  get isClosed(): boolean {
    return this.socket.destroyed
  }

  call<Data = unknown>(request: Request, options: CallOptions = {}): Promise<Outcome<Data>> {
    const id = this.nextId++
    const line = JSON.stringify({ id, ...request })
    return new Promise<Outcome>((resolve) => {
      if (line.length > MAX_MESSAGE_LENGTH) return resolve({ status: 'usage', text: TOO_LONG })
      if (this.isClosed) return resolve(LOST)
      this.waiting.set(id, { ...options, resolve })
      this.socket.write(`${line}\n`)
      options.signal?.addEventListener('abort', () => this.cancel(id), { once: true })
    }) as Promise<Outcome<Data>>
  }

  /** For a request that a healthy app answers at once. */
  ask<Data>(method: 'status' | 'quit'): Promise<Outcome<Data>> {
    return Promise.race([this.call<Data>({ method }), sleep(ANSWER_DEADLINE_MS, FROZEN, { ref: false })])
  }

  close(): void {
    this.socket.destroy()
  }

  private cancel(requestId: number): void {
    if (this.waiting.has(requestId))
      this.socket.write(`${JSON.stringify({ id: this.nextId++, method: 'cancel', requestId })}\n`)
  }
}
