import { randomUUID } from 'node:crypto'
import type { Protocol } from 'devtools-protocol'
import type { InPage } from '../../inpage/index.ts'
import type { Refusal as RefusalReply, WalkOptions, WalkResult } from '../../inpage/types.ts'
import { messageOf } from '../../shared/text.ts'
import type { Session } from '../cdp/connection.ts'
import { DocumentGone, Refusal } from './errors.ts'

export type Method = keyof InPage
export type Answer<Name extends Method> = Awaited<ReturnType<InPage[Name]>>

const CLICK_EVENTS = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'])
const GONE = /context|Could not find object|navigated or closed|Session with given id|No frame|No target|detached/i
const DEEPEST_CLOSED_ROOTS = 6
// A framework's root listens for every kind of event, on behalf of what is inside it.
const MOST_LISTENERS_OF_A_CONTROL = 40
/** These grow with the page, and take seconds on a very large one. */
const SLOW_METHODS = new Set<Method>(['readPage', 'readRecords', 'query', 'frames', 'inspect', 'secretBoxes'])
const SLOW_DEADLINE_MS = 45_000

interface SerializedNode {
  value: { shadowRoot?: { value: { backendNodeId: number } } | null }
}

export function rethrowGone(error: unknown): never {
  throw GONE.test(messageOf(error)) ? new DocumentGone() : error
}

/**
 * Sends a command that may be slow. A trivial one goes just before it, with the usual deadline, so
 * that a page stuck in its own script is still reported soon.
 */
async function patiently<Result>(session: Session, send: (deadlineMs: number) => Promise<Result>): Promise<Result> {
  const [, result] = await Promise.all([session.send('Runtime.getIsolateId'), send(SLOW_DEADLINE_MS)])
  return result
}

/** Errand's script in one document, isolated from the page's own. */
export class World {
  /** The frame element that holds this document. */
  owner?: { world: World; id: number }
  private readonly learned = new Set<number>()
  /** The page's counts at the last reading. */
  private last?: { listeners: string; rendering: string; additions: number }
  private document?: Promise<string>

  private constructor(
    readonly session: Session,
    private readonly contextId: number,
    /** Names its script among the world's globals, and its group of handles. No other document has it. */
    private readonly key: string,
  ) {}

  static async create(session: Session, frameId: string, script: string): Promise<World> {
    const key = randomUUID()
    // A world that keeps its name across navigations keeps every earlier document in memory.
    const { executionContextId: contextId } = await session.send('Page.createIsolatedWorld', {
      frameId,
      worldName: key,
    })
    // Electron drops every handle when the page gains a frame, so the script is reached by name.
    // The text is the same for every document, which lets the engine reuse its compiled form.
    const functionDeclaration = `function (key) {${script}\nglobalThis[key] = errand }`
    const request = { executionContextId: contextId, functionDeclaration, arguments: [{ value: key }] }
    checked(await session.send('Runtime.callFunctionOn', request))
    return new World(session, contextId, key)
  }

  async call<Name extends Method>(name: Name, ...args: Parameters<InPage[Name]>): Promise<Answer<Name>> {
    const request = { arguments: [{ value: name }, { value: JSON.stringify(args) }], awaitPromise: true }
    const send = (deadlineMs?: number): Promise<Protocol.Runtime.CallFunctionOnResponse> =>
      this.invoke('function (name, input) { return this.call(name, input) }', request, deadlineMs)
    const reply = await (SLOW_METHODS.has(name) ? patiently(this.session, send).catch(rethrowGone) : send())
    const answer = JSON.parse(checked(reply).value as string) as { value: Answer<Name> } | RefusalReply
    if ('refused' in answer) throw new Refusal(answer.refused, answer.retry)
    return answer.value
  }

  async read(options: WalkOptions): Promise<WalkResult> {
    const { listeners, rendering } = await this.count().catch(rethrowGone)
    // Listing the listeners takes time, so it waits for a sign that there may be new ones.
    const hasListed = this.document === undefined || listeners !== this.last?.listeners
    const hasLearned = hasListed && (await this.learnListeners())
    let result = await this.call('readPage', options, !hasLearned && rendering === this.last?.rendering)
    // New elements can bring as many listeners as were freed meanwhile.
    if (!hasListed && result.additions !== this.last?.additions && (await this.learnListeners())) {
      result = await this.call('readPage', options, false)
    }
    this.last = { listeners, rendering, additions: result.additions }
    for (let depth = 0; result.hosts > 0 && depth < DEEPEST_CLOSED_ROOTS && (await this.learnClosedRoots()); depth++) {
      result = await this.call('readPage', options, false)
    }
    return result
  }

  /** Call when Electron may have dropped the handle that keeps the accessibility tree alive. */
  renewHandle(): void {
    this.document = undefined
  }

  /** Lends `use` the protocol's handle for an element. */
  async withHandle<Result>(id: number, use: (objectId: string) => Promise<Result>): Promise<Result> {
    const reply = await this.invoke('function (id) { return this.elementOf(id) }', { arguments: [{ value: id }] })
    if (reply.exceptionDetails) throw new DocumentGone()
    const objectId = reply.result.objectId!
    try {
      return await use(objectId)
    } finally {
      this.session.send('Runtime.releaseObject', { objectId }).catch(() => {})
    }
  }

  /** Calls a function with the script as its `this`. */
  private async invoke(
    source: string,
    options: Partial<Protocol.Runtime.CallFunctionOnRequest>,
    deadlineMs?: number,
  ): Promise<Protocol.Runtime.CallFunctionOnResponse> {
    // A new process numbers its contexts afresh, so this one's id may now be another's.
    const functionDeclaration = `function (...args) { const api = globalThis['${this.key}']; return api ? (${source}).apply(api, args) : null }`
    const request = { executionContextId: this.contextId, functionDeclaration, ...options }
    const reply = await this.session.send('Runtime.callFunctionOn', request, deadlineMs).catch(rethrowGone)
    if (reply.result.subtype === 'null') throw new DocumentGone()
    return reply
  }

  private async holdDocument(): Promise<string> {
    const objectId = checked(await this.invoke('function () { return document }', {})).objectId!
    // Asking for one node keeps the document's accessibility tree alive; without it each name rebuilds the tree.
    await this.session
      .send('Accessibility.getPartialAXTree', { objectId, fetchRelatives: false }, SLOW_DEADLINE_MS)
      .catch(() => {})
    return objectId
  }

  private async listeners(): Promise<Protocol.DOMDebugger.EventListener[]> {
    for (let isRetry = false; ; isRetry = true) {
      try {
        const request = { objectId: await (this.document ??= this.holdDocument()), depth: -1, pierce: true }
        const send = (deadlineMs: number): Promise<Protocol.DOMDebugger.GetEventListenersResponse> =>
          this.session.send('DOMDebugger.getEventListeners', request, deadlineMs)
        return (await patiently(this.session, send)).listeners
      } catch (error) {
        this.document = undefined
        if (isRetry || !GONE.test(messageOf(error))) rethrowGone(error)
      }
    }
  }

  /** The browser's running counts of listeners, and of style and layout passes. */
  private async count(): Promise<{ listeners: string; rendering: string }> {
    // `Performance.getMetrics` would jump the queue, and crashes a page that is being replaced.
    let metrics: Protocol.Performance.Metric[] = []
    const stop = this.session.on(
      'Performance.metrics',
      (event) => event.title === this.key && (metrics = event.metrics),
    )
    const request = { arguments: [{ value: this.key }] }
    await patiently(this.session, (deadlineMs) =>
      this.invoke('function (key) { this.reportCounts(key) }', request, deadlineMs),
    ).finally(stop)
    const of = (wanted: string): string => String(metrics.find(({ name }) => name === wanted)?.value ?? randomUUID())
    return { listeners: of('JSEventListeners'), rendering: `${of('RecalcStyleCount')} ${of('LayoutCount')}` }
  }

  /** Says whether any were new. */
  private async learnListeners(): Promise<boolean> {
    const listeners = await this.listeners()
    const counts = new Map<number | undefined, number>()
    for (const { backendNodeId } of listeners) counts.set(backendNodeId, (counts.get(backendNodeId) ?? 0) + 1)
    const clicks = listeners.filter(
      ({ type, backendNodeId }) => CLICK_EVENTS.has(type) && counts.get(backendNodeId)! <= MOST_LISTENERS_OF_A_CONTROL,
    )
    return this.learn(clicks.map(({ backendNodeId }) => backendNodeId!))
  }

  private async learnClosedRoots(): Promise<boolean> {
    const reply = await this.invoke('function () { return this.takeHosts() }', {
      objectGroup: this.key,
      serializationOptions: {
        serialization: 'deep',
        additionalParameters: { includeShadowTree: 'all', maxNodeDepth: 0 },
      },
    })
    const hosts = checked(reply).deepSerializedValue!.value as SerializedNode[]
    const roots = hosts.flatMap(({ value }) => value.shadowRoot?.value.backendNodeId ?? [])
    await this.learn(roots)
    this.releaseLearning()
    return roots.length > 0
  }

  private async learn(backendNodeIds: number[]): Promise<boolean> {
    const unknown = [...new Set(backendNodeIds)].filter((id) => !this.learned.has(id))
    if (unknown.length === 0) return false
    const resolved = await Promise.allSettled(
      unknown.map((backendNodeId) =>
        this.session.send(
          'DOM.resolveNode',
          {
            backendNodeId,
            executionContextId: this.contextId,
            objectGroup: this.key,
          },
          SLOW_DEADLINE_MS,
        ),
      ),
    )
    // A node of another frame, or one that has gone, resolves to nothing.
    const nodes = resolved.flatMap((each) => (each.status === 'fulfilled' && each.value.object.objectId) || [])
    for (let start = 0; start < nodes.length; start += 5000) {
      const batch = nodes.slice(start, start + 5000).map((objectId) => ({ objectId }))
      await this.invoke('function (...nodes) { this.learn(...nodes) }', { arguments: batch })
    }
    for (const id of unknown) this.learned.add(id)
    this.releaseLearning()
    return nodes.length > 0
  }

  private releaseLearning(): void {
    this.session.send('Runtime.releaseObjectGroup', { objectGroup: this.key }).catch(() => {})
  }
}

function checked({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text)
  return result
}
