import { randomUUID } from 'node:crypto'
import type { Protocol } from 'devtools-protocol'
import type { InPage } from '../../../inpage/index.ts'
import type { WalkOptions, WalkResult } from '../../../inpage/types.ts'
import { Session, SLOW_DEADLINE_MS } from '../../cdp/connection.ts'
import { rethrowGone, saysGone } from '../errors.ts'

const CLICK_EVENTS = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'])
const DEEPEST_CLOSED_ROOTS = 6
// A framework's root listens for every kind of event, on behalf of what is inside it.
const MOST_LISTENERS_OF_A_CONTROL = 40
const MOST_ARGUMENTS = 5000

interface SerializedNode {
  /** Missing where a list holds a node for the second time. */
  value?: { shadowRoot?: { value: { backendNodeId: number } } | null }
}

/** The browser's running counts of listeners, and of style and layout passes. */
interface Counts {
  listeners: string
  rendering: string
}

/** Ends the title of the counts that a page sends when it reads ahead. */
export const AHEAD = ' ahead'

function countsIn(metrics: Protocol.Performance.Metric[]): Counts {
  const of = (wanted: string): string => String(metrics.find(({ name }) => name === wanted)?.value ?? randomUUID())
  return { listeners: of('JSEventListeners'), rendering: `${of('RecalcStyleCount')} ${of('LayoutCount')}` }
}

/** What the reader needs of its world. */
interface ScriptHost {
  session: Session
  key: string
  contextId: number
  call(name: 'readPage', options: WalkOptions, mayReuse: boolean): Promise<Awaited<ReturnType<InPage['readPage']>>>
  evaluate(
    source: string,
    options: Partial<Protocol.Runtime.CallFunctionOnRequest>,
    deadlineMs?: number,
  ): Promise<Protocol.Runtime.RemoteObject>
}

/** Has a world read its document, and first hands it what it cannot see: listeners and closed shadow roots. */
export class WorldReader {
  private readonly learned = new Set<number>()
  /** At the last reading that went through. */
  private last?: Counts
  private document?: Promise<string>

  constructor(private readonly world: ScriptHost) {}

  async read(options: WalkOptions): Promise<WalkResult> {
    const objectGroup = randomUUID()
    try {
      return await this.readWith(options, objectGroup)
    } catch (error) {
      this.last = undefined
      return rethrowGone(error)
    } finally {
      this.world.session.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {})
    }
  }

  /** The page has walked itself again, with style and layout as these counts say. */
  noteReadAhead({ title, metrics }: Protocol.Performance.MetricsEvent): void {
    if (this.last && title === this.world.key + AHEAD)
      this.last = { ...this.last, rendering: countsIn(metrics).rendering }
  }

  /** Call when Electron may have dropped the handle that keeps the accessibility tree alive. */
  renewHandle(): void {
    this.document = undefined
  }

  private async readWith(options: WalkOptions, objectGroup: string): Promise<WalkResult> {
    const { growth, ...counts } = await this.count(objectGroup, options)
    // Listing every listener takes time, so it waits for a sign that there may be new ones.
    const listsAll = this.document === undefined || counts.listeners !== this.last?.listeners
    const hasLearned = listsAll && (await this.learnListeners(objectGroup))
    let mayReuse = !hasLearned && counts.rendering === this.last?.rendering
    // New elements can bring as many listeners as were freed meanwhile.
    let growthListens = !listsAll && growth !== undefined && this.learnListeners(objectGroup, growth)
    for (let depth = 0; ; depth++) {
      // The page takes these in order, and there is seldom anything to learn.
      const [result, ...news] = await Promise.all([
        this.world.call('readPage', options, mayReuse),
        this.learnClosedRoots(objectGroup),
        growthListens,
      ])
      mayReuse = growthListens = false
      if (news.includes(true) && depth < DEEPEST_CLOSED_ROOTS) continue
      this.last = counts
      return result
    }
  }

  /** `growth` is a handle for the part of the page that has gained elements. */
  private async count(objectGroup: string, options: WalkOptions): Promise<Counts & { growth?: string }> {
    const { session, key } = this.world
    // `Performance.getMetrics` would jump the queue, and crashes a page that is being replaced.
    let metrics: Protocol.Performance.Metric[] = []
    const stop = session.on('Performance.metrics', (event) => event.title === key && (metrics = event.metrics))
    // Only a look at the tab's screen is kept for the next call.
    const isKept = options.allowance !== undefined && !options.view && !options.scope
    const values = [key, isKept ? options : null, key + AHEAD].map((value) => ({ value }))
    const source = `function (key, options, title) {
      this.reportCounts(key); if (options) this.readAheadOfNextChange(options, title); return this.takeGrowth() }`
    const { objectId: growth } = await session
      .patiently((deadlineMs) => this.world.evaluate(source, { arguments: values, objectGroup }, deadlineMs))
      .finally(stop)
    return { ...countsIn(metrics), growth }
  }

  private async holdDocument(): Promise<string> {
    const objectId = (await this.world.evaluate('function () { return document }', {})).objectId!
    // Asking for one node keeps the document's accessibility tree alive; without it each name rebuilds the tree.
    await this.world.session
      .send('Accessibility.getPartialAXTree', { objectId, fetchRelatives: false }, SLOW_DEADLINE_MS)
      .catch(() => {})
    return objectId
  }

  private async listeners(within?: string): Promise<Protocol.DOMDebugger.EventListener[]> {
    const { session } = this.world
    for (let isRetry = false; ; isRetry = true) {
      try {
        const objectId = within && !isRetry ? within : await (this.document ??= this.holdDocument())
        const request = { objectId, depth: -1, pierce: true }
        const reply = await session.patiently((ms) => session.send('DOMDebugger.getEventListeners', request, ms))
        return reply.listeners
      } catch (error) {
        this.document = undefined
        if (isRetry || !saysGone(error)) throw error
      }
    }
  }

  /** Says whether any were new. */
  private async learnListeners(objectGroup: string, within?: string): Promise<boolean> {
    const listeners = await this.listeners(within)
    const counts = new Map<number | undefined, number>()
    for (const { backendNodeId } of listeners) counts.set(backendNodeId, (counts.get(backendNodeId) ?? 0) + 1)
    const clicks = listeners.filter(
      ({ type, backendNodeId }) => CLICK_EVENTS.has(type) && counts.get(backendNodeId)! <= MOST_LISTENERS_OF_A_CONTROL,
    )
    return this.learn(
      clicks.map(({ backendNodeId }) => backendNodeId!),
      objectGroup,
    )
  }

  private async learnClosedRoots(objectGroup: string): Promise<boolean> {
    const serializationOptions = {
      serialization: 'deep',
      additionalParameters: { includeShadowTree: 'all', maxNodeDepth: 0 },
    } as const
    const source = 'function () { return this.takeHosts() }'
    const reply = await this.world.evaluate(source, { objectGroup, serializationOptions }, SLOW_DEADLINE_MS)
    const hosts = reply.deepSerializedValue!.value as SerializedNode[]
    const roots = hosts.flatMap(({ value }) => value?.shadowRoot?.value.backendNodeId ?? [])
    await this.learn(roots, objectGroup)
    return roots.length > 0
  }

  private async learn(backendNodeIds: number[], objectGroup: string): Promise<boolean> {
    const { session, contextId: executionContextId } = this.world
    const unknown = [...new Set(backendNodeIds)].filter((id) => !this.learned.has(id))
    if (unknown.length === 0) return false
    const resolved = await Promise.allSettled(
      unknown.map((backendNodeId) =>
        session.send('DOM.resolveNode', { backendNodeId, executionContextId, objectGroup }, SLOW_DEADLINE_MS),
      ),
    )
    // A node of another frame, or one that has gone, resolves to nothing.
    const nodes = resolved.flatMap((each) => (each.status === 'fulfilled' && each.value.object.objectId) || [])
    for (let start = 0; start < nodes.length; start += MOST_ARGUMENTS) {
      const batch = nodes.slice(start, start + MOST_ARGUMENTS).map((objectId) => ({ objectId }))
      await this.world.evaluate('function (...nodes) { this.learn(...nodes) }', { arguments: batch }, SLOW_DEADLINE_MS)
    }
    for (const id of unknown) this.learned.add(id)
    return nodes.length > 0
  }
}
