import type { Protocol } from 'devtools-protocol'
import type { Connection } from '../../cdp/connection.ts'

interface Request {
  /** When to stop waiting for it. */
  giveUpAt: number
  /** It is no poll, and has not had the response that the page needs. */
  isOwed: boolean
}

const AWAITED_TYPES = new Set(['Document', 'Fetch', 'XHR', 'Script', 'Stylesheet'])
/** These are of no use until their last byte, and always have one. */
const NEEDED_WHOLE = new Set(['Script', 'Stylesheet'])
const RESPONSE_PATIENCE_MS = 4000
// A stream, a long poll or a body that the page never reads has no end to wait for.
const SHORT_PATIENCE_MS = 600
// Past this many in one action, requests to one address are a poll.
const MOST_REPEATS = 3
const MOST_TRACKED_PATHS = 500

function countIn(counts: Map<string, number>, path: string): number {
  if (counts.size > MOST_TRACKED_PATHS) counts.clear()
  const count = (counts.get(path) ?? 0) + 1
  counts.set(path, count)
  return count
}

function hasNoBody({ status, headers }: Protocol.Network.Response): boolean {
  return status === 204 || (headers['content-length'] ?? headers['Content-Length']) === '0'
}

/** The requests that an action has started, and how long each is worth waiting for. */
export class Requests {
  acting = false
  private readonly open = new Map<string, Request>()
  private readonly madeIdle = new Map<string, number>()
  private readonly madeInAction = new Map<string, number>()

  constructor(
    private readonly cdp: Connection,
    mainId: string,
    changed: () => void,
  ) {
    const close = ({ requestId }: { requestId: string }): void => {
      if (this.open.delete(requestId)) changed()
    }
    cdp.on('Network.requestWillBeSent', ({ requestId, request, type = 'Other', frameId, loaderId }) => {
      const isNavigation = type === 'Document' && frameId === mainId
      // A worker's own script ends in the worker's session, where nobody listens.
      const startsWorker = type === 'Script' && loaderId === ''
      if (!isNavigation && !startsWorker && AWAITED_TYPES.has(type) && this.track(requestId, request)) changed()
    })
    cdp.on('Network.responseReceived', ({ requestId, response, type }) => {
      if (!this.open.has(requestId) || NEEDED_WHOLE.has(type)) return
      if (hasNoBody(response)) return close({ requestId })
      this.open.set(requestId, { giveUpAt: this.cdp.clock.now() + SHORT_PATIENCE_MS, isOwed: false })
      changed()
    })
    cdp.on('Network.loadingFinished', close)
    cdp.on('Network.loadingFailed', close)
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id === mainId) for (const each of [this.open, this.madeIdle, this.madeInAction]) each.clear()
    })
  }

  begin(): void {
    this.acting = true
    this.open.clear()
    this.madeInAction.clear()
  }

  end(): void {
    this.acting = false
  }

  get giveUpAt(): number {
    return Math.max(0, ...[...this.open.values()].map(({ giveUpAt }) => giveUpAt))
  }

  get unanswered(): number {
    return [...this.open.values()].filter(({ isOwed }) => isOwed).length
  }

  /** An app may poll the address that also carries its results, so a likely poll still gets a short wait. */
  private track(requestId: string, { method, url }: Protocol.Network.Request): boolean {
    // Numbers in a query are most often a time or a cursor.
    const path = `${method} ${url.replace(/(?<==)[\d.]+/g, '').slice(0, 300)}`
    const repeats = countIn(this.acting ? this.madeInAction : this.madeIdle, path)
    const isPoll = (this.madeIdle.get(path) ?? 0) >= 2
    if (!this.acting || repeats > (isPoll ? 2 : MOST_REPEATS)) return false
    const patienceMs = isPoll ? SHORT_PATIENCE_MS : RESPONSE_PATIENCE_MS
    this.open.set(requestId, { giveUpAt: this.cdp.clock.now() + patienceMs, isOwed: !isPoll })
    return true
  }
}
