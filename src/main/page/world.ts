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
  // Frames in one process share a session, and must not release each other's handles.
  private readonly group = randomUUID()

  private constructor(
    readonly session: Session,
    private readonly contextId: number,
    private readonly api: string,
    private readonly document: string,
  ) {}

  static async create(session: Session, frameId: string, script: string): Promise<World> {
    const { executionContextId: contextId } = await session.send('Page.createIsolatedWorld', {
      frameId,
      worldName: 'errand',
    })
    const [document, api] = await Promise.all([
      session.send('Runtime.evaluate', { contextId, expression: 'document' }),
      session.send('Runtime.evaluate', { contextId, expression: `(() => {${script}\nreturn errand })()` }),
    ])
    const objectId = checked(document).objectId!
    // Asking for one node keeps the document's accessibility tree alive; without it each name rebuilds the tree.
    await patiently(session, (deadlineMs) =>
      session.send('Accessibility.getPartialAXTree', { objectId, fetchRelatives: false }, deadlineMs).catch(() => {}),
    )
    return new World(session, contextId, checked(api).objectId!, objectId)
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
    await this.learnListeners()
    for (let depth = 0; ; depth++) {
      const result = await this.call('readPage', options)
      if (result.hosts === 0 || depth === DEEPEST_CLOSED_ROOTS || !(await this.learnClosedRoots())) return result
    }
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

  private invoke(
    functionDeclaration: string,
    options: Partial<Protocol.Runtime.CallFunctionOnRequest>,
    deadlineMs?: number,
  ): Promise<Protocol.Runtime.CallFunctionOnResponse> {
    const request = { objectId: this.api, functionDeclaration, ...options }
    return this.session.send('Runtime.callFunctionOn', request, deadlineMs).catch(rethrowGone)
  }

  private async learnListeners(): Promise<void> {
    const { listeners } = await this.session
      .send('DOMDebugger.getEventListeners', { objectId: this.document, depth: -1, pierce: true })
      .catch(rethrowGone)
    const counts = new Map<number | undefined, number>()
    for (const { backendNodeId } of listeners) counts.set(backendNodeId, (counts.get(backendNodeId) ?? 0) + 1)
    const clicks = listeners.filter(
      ({ type, backendNodeId }) => CLICK_EVENTS.has(type) && counts.get(backendNodeId)! <= MOST_LISTENERS_OF_A_CONTROL,
    )
    await this.learn(clicks.map(({ backendNodeId }) => backendNodeId!))
  }

  private async learnClosedRoots(): Promise<boolean> {
    const reply = await this.invoke('function () { return this.takeHosts() }', {
      objectGroup: this.group,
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

  private async learn(backendNodeIds: number[]): Promise<void> {
    const unknown = [...new Set(backendNodeIds)].filter((id) => !this.learned.has(id))
    if (unknown.length === 0) return
    for (const id of unknown) this.learned.add(id)
    const resolved = await Promise.allSettled(
      unknown.map((backendNodeId) =>
        this.session.send('DOM.resolveNode', {
          backendNodeId,
          executionContextId: this.contextId,
          objectGroup: this.group,
        }),
      ),
    )
    // A node of another frame, or one that has gone, resolves to nothing.
    const nodes = resolved.flatMap((each) => (each.status === 'fulfilled' && each.value.object.objectId) || [])
    for (let start = 0; start < nodes.length; start += 5000) {
      const batch = nodes.slice(start, start + 5000).map((objectId) => ({ objectId }))
      await this.invoke('function (...nodes) { this.learn(...nodes) }', { arguments: batch })
    }
    this.releaseLearning()
  }

  private releaseLearning(): void {
    this.session.send('Runtime.releaseObjectGroup', { objectGroup: this.group }).catch(() => {})
  }
}

function checked({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text)
  return result
}
