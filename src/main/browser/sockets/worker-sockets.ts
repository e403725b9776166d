import type { Protocol } from 'devtools-protocol'
import { webContents, WebContentsView, type Session as Profile } from 'electron'
import { hookSockets, SOCKETS_CHANNEL, type HookNotice } from '../../../shared/page/socket-hook.ts'
import { Connection, type Session } from '../../cdp/connection.ts'
import type { Spaces } from '../spaces/spaces.ts'
import { transportOf } from '../tabs/agent/transport.ts'
import { originOf } from '../tabs/origins.ts'
import type { Tab } from '../tabs/tab.ts'
import { HookLine } from './hook-line.ts'

interface Worker {
  id: string
  /** The protocol's name for its profile. */
  contextId: string
  /** A dedicated worker's is empty until it has been hooked once. */
  origin: string
  /** A dedicated worker is left alone until it may have a socket. The handshakes of the others cannot be seen. */
  mayHaveSocket: boolean
  /** Present from the start of attaching until the worker is let go. */
  hooked?: Promise<void>
  session?: Session
  line?: HookLine
}

// The longest delay that a timer takes.
const NO_DEADLINE_MS = 2 ** 31 - 1
const REPORT_CHILDREN = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: 'iframe' }] }
const BINDING = '__errandReport'
const TELL = `globalThis[Symbol.for('${SOCKETS_CHANNEL}')]`
// A worker that was let go keeps its hook, and gets a new binding.
const INSTALL = `${TELL} ??= (${String(hookSockets)})('${SOCKETS_CHANNEL}', (report) => ${BINDING}(JSON.stringify(report))); origin`

/**
 * Hooks the dedicated, shared and service workers of the sites that an agent is on. No preload runs in them, so it
 * goes through the DevTools protocol, on a connection of its own that outlasts the agent's.
 */
export class WorkerSockets {
  /** It never loads a page, and so has no process. */
  private readonly view = new WebContentsView({ webPreferences: { sandbox: true } })
  private readonly cdp: Connection
  private readonly workers = new Map<string, Worker>()
  private readonly profiles = new Map<string, Profile>()
  private readonly discovering: Promise<unknown>

  constructor(private readonly spaces: Spaces) {
    this.view.webContents.debugger.attach()
    const cdp = (this.cdp = new Connection(transportOf(this.view.webContents)))
    cdp.on('Target.targetCreated', ({ targetInfo }) => this.found(targetInfo))
    cdp.on('Target.targetDestroyed', ({ targetId }) => {
      this.workers.get(targetId)?.line?.close()
      this.workers.delete(targetId)
    })
    // A service worker that was stopped starts again as the same target, without its hook.
    cdp.on('Inspector.targetReloadedAfterCrash', (_, session) => {
      const worker = this.attachedBy(session)
      if (worker) this.hook(worker, this.install(worker, session))
    })
    cdp.on('Runtime.bindingCalled', ({ payload }, session) => this.attachedBy(session)?.line?.receive(parsed(payload)))
    this.discovering = cdp.root.send('Target.setDiscoverTargets', { discover: true })
  }

  /** Hooks each worker that an agent may reach. It rejects if one that is still there cannot be hooked. */
  async ready(): Promise<void> {
    await this.discovering
    for (const worker of this.workers.values()) worker.mayHaveSocket = true
    this.update()
    await Promise.all([...this.workers.values()].flatMap(({ hooked }) => hooked ?? []))
  }

  update(): void {
    for (const worker of this.workers.values()) {
      if (!worker.hooked && worker.mayHaveSocket && this.tabsOf(worker).some(({ isUsers }) => !isUsers))
        this.hook(worker, this.attach(worker))
      else if (worker.line?.isIdle && !this.isWatched(worker)) this.letGo(worker)
    }
  }

  private found({ targetId: id, type, url, browserContextId: contextId = '' }: Protocol.Target.TargetInfo): void {
    if (type.endsWith('worker')) {
      this.workers.set(id, { id, contextId, origin: originOf(url), mayHaveSocket: type !== 'worker' })
      this.update()
    } else if (type === 'page' && !this.profiles.has(contextId)) {
      // A page is announced while Electron is still making it.
      setImmediate(() => {
        const profile = webContents.fromDevToolsTargetId(id)?.session
        if (profile) this.profiles.set(contextId, profile)
        this.update()
      })
    }
  }

  private hook(worker: Worker, hooking: Promise<void>): void {
    worker.hooked = hooking.catch((error: unknown) => {
      if (this.workers.has(worker.id)) throw error
    })
    worker.hooked.catch(() => {
      // It is tried again at the next handshake.
      worker.mayHaveSocket = false
      this.letGo(worker)
    })
  }

  private attachedBy(session: Session): Worker | undefined {
    return [...this.workers.values()].find((worker) => worker.session === session)
  }

  /** The tabs that the worker may serve. */
  private tabsOf({ contextId, origin }: Worker): Tab[] {
    const profile = this.profiles.get(contextId)
    return this.spaces.tabs.filter(
      ({ view }) =>
        view &&
        view.contents.session === profile &&
        (!origin || view.contents.mainFrame.framesInSubtree.some((frame) => frame.origin === origin)),
    )
  }

  /** A service worker outlives its tabs, and may then try a refused frame again. */
  private isWatched(worker: Worker): boolean {
    return worker.line?.hasDenied === true || this.tabsOf(worker).some((tab) => this.spaces.judge!.watches(tab))
  }

  private async attach(worker: Worker): Promise<void> {
    const { jar } = this.tabsOf(worker)[0]!.space
    const { sessionId } = await this.cdp.root.send('Target.attachToTarget', { targetId: worker.id, flatten: true })
    const session = (worker.session = this.cdp.session(sessionId))
    worker.line = new HookLine({
      isWatched: () => true,
      tell: (notice) => void tell(session, notice),
      decide: (message) => this.spaces.judge!.decide({ ...message, referrer: worker.origin }, undefined, jar),
    })
    await this.install(worker, session)
  }

  /** There is no deadline, since a busy worker runs these commands before anything else. */
  private async install(worker: Worker, session: Session): Promise<void> {
    const [, , { result, exceptionDetails }] = await Promise.all([
      // A binding reaches only a context that exists, and evaluating makes one.
      session.send('Runtime.evaluate', { expression: '' }, NO_DEADLINE_MS),
      session.send('Runtime.addBinding', { name: BINDING }, NO_DEADLINE_MS),
      session.send('Runtime.evaluate', { expression: INSTALL }, NO_DEADLINE_MS),
      // A dedicated worker answers only while its parent reports children. The agent has its tab do so.
      session.send('Target.setAutoAttach', REPORT_CHILDREN, NO_DEADLINE_MS).catch(() => {}),
    ])
    if (exceptionDetails) throw new Error('A worker could not be hooked.')
    worker.origin = originOf(String(result.value))
    worker.line?.update()
  }

  /** A service worker never sleeps while it is attached. */
  private letGo(worker: Worker): void {
    const { session, line } = worker
    line?.close()
    worker.hooked = worker.session = worker.line = undefined
    if (!session) return
    void tell(session, { isWatched: false })
      .then(() => this.cdp.root.send('Target.detachFromTarget', { sessionId: session.id }))
      .catch(() => {})
  }
}

function tell(session: Session, notice: HookNotice): Promise<unknown> {
  return session.send('Runtime.evaluate', { expression: `${TELL}(${JSON.stringify(notice)})` }).catch(() => {})
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
