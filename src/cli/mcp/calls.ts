import { deferred } from '../../shared/deferred.ts'
import type { Outcome, Request, TaskReport } from '../../shared/protocol.ts'
import { Client } from '../client.ts'

interface Pending {
  outcome: Promise<Outcome>
  stop: AbortController
  /** What it is waiting for, while it is paused. */
  pause?: string
  onPause?: () => void
}

// MCP clients give up on a call after a minute.
const LONGEST_WAIT_MS = 50_000

/** Calls to the app that never outlast an MCP client's patience: a long one goes on under an id. */
export class Calls {
  private connecting?: Promise<Client>
  private readonly pending = new Map<string, Pending>()
  private nextId = 1

  async action(request: Request, signal: AbortSignal): Promise<Outcome> {
    return this.wait(await this.begin(`call-${this.nextId++}`, request), signal, true)
  }

  async startTask(text: string): Promise<Outcome> {
    const outcome = await (await this.client()).call<TaskReport>({ method: 'startTask', text })
    return outcome.data
      ? { ...outcome, text: `The task is running. Call task_wait with id ${outcome.data.id}.` }
      : outcome
  }

  async waitFor(id: string, signal: AbortSignal): Promise<Outcome> {
    if (this.pending.has(id)) return this.wait(id, signal, false)
    if (id.startsWith('call-'))
      return { status: 'failed', text: `Nothing is waiting under ${id}: its result has been given. Take a snapshot.` }
    return this.wait(await this.begin(id, { method: 'followTask', taskId: id }), signal, false)
  }

  async stop(id: string): Promise<Outcome> {
    const call = this.pending.get(id)
    this.pending.delete(id)
    call?.stop.abort()
    if (call && id.startsWith('call-')) return { ...(await call.outcome), status: 'done' }
    return (await this.client()).call({ method: 'stopTask', taskId: id })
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

  private async begin(id: string, request: Request): Promise<string> {
    const stop = new AbortController()
    const outcome = (await this.client()).call(request, {
      signal: stop.signal,
      onProgress({ kind, text }) {
        call.pause = kind === 'pause' ? text : undefined
        if (call.pause) call.onPause?.()
      },
    })
    const call: Pending = { outcome, stop }
    this.pending.set(id, call)
    return id
  }

  /** Returns at the outcome, at a new pause, or when time is up. `owns` makes cancelling this wait cancel the call. */
  private async wait(id: string, signal: AbortSignal, owns: boolean): Promise<Outcome> {
    const call = this.pending.get(id)!
    const early = deferred<undefined>()
    const end = (): void => early.resolve(undefined)
    const timer = setTimeout(end, LONGEST_WAIT_MS)
    call.onPause = end
    signal.addEventListener('abort', end)
    const outcome = await Promise.race([call.outcome, early.promise])
    clearTimeout(timer)
    if (signal.aborted && owns) call.stop.abort()
    if (outcome || call.stop.signal.aborted) this.pending.delete(id)
    if (outcome) return outcome
    const next = `Call task_wait with id ${id}, or task_stop to give it up.`
    return call.pause
      ? { status: 'needs_user', text: `${call.pause} ${next}` }
      : { status: 'done', text: `Still running. ${next}` }
  }
}
