import type { Protocol } from 'devtools-protocol'
import { webContents, WebContentsView, type Session as Profile } from 'electron'
import { Connection } from '../../cdp/connection.ts'
import type { Spaces } from '../spaces/spaces.ts'
import { transportOf } from '../tabs/agent/transport.ts'
import { originOf } from '../tabs/origins.ts'
import type { Tab } from '../tabs/tab.ts'
import { HookLine } from './hook-line.ts'
import { WorkerHook } from './worker-hook.ts'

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
  hook?: WorkerHook
  line?: HookLine
}

/**
 * Hooks the dedicated, shared and service workers of the sites that are watched. No preload runs in them, so it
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
      const worker = this.workers.get(targetId)
      worker?.line?.close()
      worker?.hook?.stopListening()
      this.workers.delete(targetId)
    })
    // A service worker that was stopped starts again as the same target, without its hook.
    cdp.on('Inspector.targetReloadedAfterCrash', (_, session) => {
      const worker = [...this.workers.values()].find(({ hook }) => hook?.session === session)
      if (worker) this.track(worker, this.install(worker, worker.hook!))
    })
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
      if (!worker.hooked && worker.mayHaveSocket && this.isWatched(worker)) this.track(worker, this.attach(worker))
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

  private track(worker: Worker, hooking: Promise<void>): void {
    worker.hooked = hooking.catch((error: unknown) => {
      if (this.workers.has(worker.id)) throw error
    })
    worker.hooked.catch(() => {
      // It is tried again at the next handshake.
      worker.mayHaveSocket = false
      this.letGo(worker)
    })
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
    const line = (worker.line = new HookLine({
      isWatched: () => true,
      tell: (notice) => void hook.tell(notice),
      decide: (message) => this.spaces.judge!.decide({ ...message, referrer: worker.origin }, undefined, jar),
    }))
    const hook = (worker.hook = new WorkerHook(this.cdp.session(sessionId), (report) => line.receive(report)))
    await this.install(worker, hook)
  }

  private async install(worker: Worker, hook: WorkerHook): Promise<void> {
    worker.origin = originOf(await hook.install())
    worker.line?.update()
  }

  /** A service worker never sleeps while it is attached. */
  private letGo(worker: Worker): void {
    const { hook, line } = worker
    line?.close()
    worker.hooked = worker.hook = worker.line = undefined
    if (!hook) return
    hook.stopListening()
    void hook
      .tell({ isWatched: false })
      .then(() => this.cdp.root.send('Target.detachFromTarget', { sessionId: hook.session.id }))
      .catch(() => {})
  }
}
