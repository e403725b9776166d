import { EventEmitter } from 'node:events'
import type { Request } from '../../shared/commands.ts'
import { deferred } from '../../shared/deferred.ts'
import type { Outcome, StartedReport } from '../../shared/socket/protocol.ts'
import { Client } from '../connection/client.ts'

interface Pending {
  outcome: Promise<Outcome>
  stop: AbortController
  events: EventEmitter<{ paused: [] }>
  /** What it is waiting for, while it is paused, and whether the MCP client has heard of that. */
  pause?: { text: string; told: boolean }
}

// MCP clients give up on a call after a minute.
const LONGEST_WAIT_MS = 50_000
/** Tells the id of an action from that of a task. */
const CALL_PREFIX = 'call-'

/** Taken as a call arrives, because the time that the app needs to start counts too. */
function deadline(): number {
  return performance.now() + LONGEST_WAIT_MS
}

function nothingUnder(id: string): Outcome {
  return { status: 'failed', text: `Nothing is waiting under ${id}: its result has been given. Take a snapshot.` }
}

/** Calls to the app that never outlast an MCP client's patience: a long one goes on under an id. */
export class Calls {
  private connecting?: Promise<Client>
  private readonly pending = new Map<string, Pending>()
  private nextId = 1
  /** The Space of the last action that reached a page. */
  private space?: string

  async action(request: Extract<Request, { method: 'action' }>, signal: AbortSignal): Promise<Outcome> {
    const id = `${CALL_PREFIX}${this.nextId++}`
    const until = deadline()
    const call = this.begin(await this.clientUnless(signal), id, request)
    const outcome = await this.wait(id, call, signal, until)
    if (signal.aborted) await this.abandon(id, call)
    if (outcome.page) this.space = request.space
    return outcome
  }

  /** A new snapshot of the Space in use, or why there is none. It never starts the app. */
  async snapshot(signal: AbortSignal): Promise<string> {
    if (!(await Client.status())) return 'No page is open yet. Use browser_navigate.'
    const request = { method: 'action', action: 'snapshot', args: {}, space: this.space, cwd: process.cwd() } as const
    return (await this.action(request, signal)).text
  }

  async startTask(text: string, signal: AbortSignal): Promise<Outcome> {
    const outcome = await (await this.clientUnless(signal)).call<StartedReport>({ method: 'startTask', text })
    return outcome.data
      ? { ...outcome, text: `The task is running. Call task_wait with id ${outcome.data.id}.` }
      : outcome
  }

  async waitFor(id: string, signal: AbortSignal): Promise<Outcome> {
    const until = deadline()
    const call = this.pending.get(id)
    if (call) return this.wait(id, call, signal, until)
    if (id.startsWith(CALL_PREFIX)) return nothingUnder(id)
    const following = this.begin(await this.clientUnless(signal), id, { method: 'followTask', taskId: id })
    return this.wait(id, following, signal, until)
  }

  async stop(id: string): Promise<Outcome> {
    if (!id.startsWith(CALL_PREFIX)) return (await this.client()).call({ method: 'stopTask', taskId: id })
    const call = this.pending.get(id)
    if (!call) return nothingUnder(id)
    const outcome = await this.abandon(id, call)
    const lead = outcome.status === 'done' ? 'It was too late to stop: ' : ''
    return { ...outcome, status: 'done', text: lead + outcome.text }
  }

  /** Starting the app takes long enough for a cancellation to arrive. */
  private async clientUnless(cancelled: AbortSignal): Promise<Client> {
    const client = await this.client()
    cancelled.throwIfAborted()
    return client
  }

  /** The app may have quit since the last call. */
  private async client(): Promise<Client> {
    const attempt = (this.connecting ??= Client.started())
    try {
      const client = await attempt
      if (!client.isClosed) return client
    } catch (error) {
      this.connecting = undefined
      throw error
    }
    if (this.connecting === attempt) this.connecting = undefined
    return this.client()
  }

  private begin(client: Client, id: string, request: Request): Pending {
    const stop = new AbortController()
    const outcome = client.call(request, {
      signal: stop.signal,
      onProgress({ kind, text }) {
        call.pause = kind === 'pause' ? { text, told: false } : undefined
        if (call.pause) call.events.emit('paused')
      },
    })
    const call: Pending = { outcome, stop, events: new EventEmitter() }
    this.pending.set(id, call)
    return call
  }

  private abandon(id: string, call: Pending): Promise<Outcome> {
    this.pending.delete(id)
    call.stop.abort()
    return call.outcome
  }

  /** Returns at the outcome, at a pause that is news, or when time is up. */
  private async wait(id: string, call: Pending, signal: AbortSignal, until: number): Promise<Outcome> {
    const early = deferred<undefined>()
    const end = (): void => early.resolve(undefined)
    const timer = setTimeout(end, call.pause?.told === false ? 0 : Math.max(0, until - performance.now()))
    call.events.on('paused', end)
    signal.addEventListener('abort', end)
    const outcome = await Promise.race([call.outcome, early.promise])
    clearTimeout(timer)
    call.events.off('paused', end)
    if (outcome) {
      this.pending.delete(id)
      return outcome
    }
    const next = `Call task_wait with id ${id}, or task_stop to give it up.`
    if (!call.pause) return { status: 'done', text: `Still running. ${next}` }
    call.pause.told = true
    return { status: 'needs_user', text: `${call.pause.text} ${next}` }
  }
}
