import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js'
import { deferred } from '../../shared/deferred.ts'
import { Clock } from './clock.ts'

type Commands = ProtocolMapping.Commands
type Events = ProtocolMapping.Events

/** One tab's end of the DevTools protocol. A missing session id means the tab's own session. */
export interface Transport {
  send(method: string, params: object | undefined, sessionId: string | undefined): Promise<unknown>
  listen(listener: (method: string, params: unknown, sessionId: string | undefined) => void): void
}

const DEADLINE_MS = 10_000
/** The deadline of a command that takes longer on a larger page. */
export const SLOW_DEADLINE_MS = 45_000

export class CommandTimeout extends Error {}

/** A tab, or a frame of it that runs in another process. */
export class Session {
  constructor(
    private readonly connection: Connection,
    readonly id: string | undefined,
  ) {}

  /** Hears this session's events only. Returns the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (params: Events[Name][0]) => void): () => void {
    return this.connection.on(name, (params, session) => session === this && listener(params))
  }

  send<Method extends keyof Commands>(
    method: Method,
    params?: Commands[Method]['paramsType'][0],
    deadlineMs: number = DEADLINE_MS,
  ): Promise<Commands[Method]['returnType']> {
    return this.connection.send(method, params, this.id, deadlineMs) as Promise<Commands[Method]['returnType']>
  }

  /**
   * Sends commands that may be slow. A trivial one goes just before them, with the usual deadline, so
   * that a page stuck in its own script is still reported soon.
   */
  async patiently<Result>(send: (deadlineMs: number) => Promise<Result>): Promise<Result> {
    const [, result] = await Promise.all([this.send('Runtime.getIsolateId'), send(SLOW_DEADLINE_MS)])
    return result
  }
}

/** Typed commands and events. Every command has a deadline, since a hung or crashed page answers none. */
export class Connection {
  readonly root = new Session(this, undefined)
  readonly clock = new Clock()
  private readonly sessions = new Map<string, Session>()
  private readonly listeners = new Map<string, Set<(params: never, session: Session) => void>>()
  private readonly pending = new Set<(error: Error) => void>()
  private closedBy?: Error

  constructor(private readonly transport: Transport) {
    transport.listen((method, params, sessionId) => {
      const session = sessionId ? this.session(sessionId) : this.root
      for (const listener of this.listeners.get(method) ?? []) listener(params as never, session)
    })
    this.on('Target.detachedFromTarget', ({ sessionId }) => this.sessions.delete(sessionId))
  }

  session(id: string): Session {
    const session = this.sessions.get(id) ?? new Session(this, id)
    this.sessions.set(id, session)
    return session
  }

  /** Returns the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (params: Events[Name][0], session: Session) => void): () => void {
    const listeners = this.listeners.get(name) ?? new Set()
    this.listeners.set(name, listeners.add(listener))
    return () => listeners.delete(listener)
  }

  send(
    method: string,
    params: object | undefined,
    sessionId: string | undefined,
    deadlineMs: number,
  ): Promise<unknown> {
    if (this.closedBy) return Promise.reject(this.closedBy)
    const { promise, resolve, reject } = deferred<unknown>()
    const callOff = this.clock.after(deadlineMs, () => reject(new CommandTimeout(`${method} got no answer.`)))
    this.pending.add(reject)
    this.transport.send(method, params, sessionId).then(resolve, reject)
    return promise.finally(() => {
      callOff()
      this.pending.delete(reject)
    })
  }

  get closed(): Error | undefined {
    return this.closedBy
  }

  /** Fails every command, now and later, with `reason`. */
  close(reason: Error): void {
    this.closedBy ??= reason
    this.listeners.clear()
    for (const reject of this.pending) reject(reason)
  }
}
