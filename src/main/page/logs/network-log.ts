import type { LoggedRequest } from '../../../shared/results/logs.ts'
import type { Connection } from '../../cdp/connection.ts'

const MOST_KEPT = 500
/** A data address can be megabytes long. */
const LONGEST_ADDRESS = 2000

interface Entry {
  request: LoggedRequest
  /** In the protocol's seconds. */
  sentAt?: number
}

/** A tab's latest requests, across its pages. It keeps no headers and no bodies, which is where secrets travel. */
export class NetworkLog {
  private readonly entries = new Map<string, Entry>()
  private redirects = 0

  constructor(cdp: Connection) {
    cdp.on('Network.requestWillBeSent', ({ requestId, request, type = 'Other', redirectResponse, timestamp }) => {
      const redirected = this.entries.get(requestId)
      if (redirected && redirectResponse) {
        this.note(requestId, { status: redirectResponse.status }, timestamp)
        this.entries.delete(requestId)
        this.entries.set(`redirect ${this.redirects++}`, redirected)
      }
      this.add(requestId, { method: request.method, url: request.url, type: type.toLowerCase() }, timestamp)
    })
    cdp.on('Network.webSocketCreated', ({ requestId, url }) =>
      this.add(requestId, { method: 'GET', url, type: 'websocket' }),
    )
    cdp.on('Network.responseReceived', ({ requestId, response: { status }, timestamp }) =>
      this.note(requestId, { status }, timestamp),
    )
    cdp.on('Network.webSocketHandshakeResponseReceived', ({ requestId, response: { status } }) =>
      this.note(requestId, { status }),
    )
    cdp.on('Network.webSocketFrameError', ({ requestId, errorMessage }) =>
      this.note(requestId, { error: errorMessage }),
    )
    cdp.on('Network.loadingFailed', ({ requestId, errorText, canceled }) => {
      // A page that has no use for an answer's body cancels it.
      if (!canceled || !this.entries.get(requestId)?.request.status) this.note(requestId, { error: errorText })
    })
  }

  /** Oldest first. */
  get requests(): LoggedRequest[] {
    return [...this.entries.values()].map(({ request }) => request)
  }

  private add(id: string, request: LoggedRequest, sentAt?: number): void {
    if (request.url.startsWith('data:')) return
    this.entries.set(id, { request: { ...request, url: request.url.slice(0, LONGEST_ADDRESS) }, sentAt })
    if (this.entries.size > MOST_KEPT) this.entries.delete(this.entries.keys().next().value!)
  }

  private note(id: string, news: Partial<LoggedRequest>, answeredAt?: number): void {
    const entry = this.entries.get(id)
    if (!entry) return
    const timing = answeredAt && entry.sentAt ? { ms: Math.round((answeredAt - entry.sentAt) * 1000) } : {}
    entry.request = { ...entry.request, ...news, ...timing }
  }
}
