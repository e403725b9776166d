import type { Connection } from '../../cdp/connection.ts'

const OUTAGE_STATUSES = new Set([502, 503, 504])
const MOST_FOLLOWED = 500

/** When a page could not reach a host. A page that cannot may queue a change, and send it along with anything later. */
export class Outages {
  /** For each host, when its requests and when its sockets last came back. It is `Infinity` while they are down. */
  private readonly backAt = { request: new Map<string, number>(), socket: new Map<string, number>() }
  private readonly hosts = new Map<string, string>()

  constructor(
    private readonly cdp: Connection,
    mainId: string,
  ) {
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id === mainId) for (const map of [this.hosts, this.backAt.request, this.backAt.socket]) map.clear()
    })
    cdp.on('Network.requestWillBeSent', ({ requestId, request, type }) => {
      if (type === 'XHR' || type === 'Fetch' || type === 'EventSource') this.follow(requestId, request.url)
    })
    cdp.on('Network.responseReceived', ({ requestId, response }) =>
      this.note('request', requestId, OUTAGE_STATUSES.has(response.status)),
    )
    cdp.on('Network.loadingFinished', ({ requestId }) => this.hosts.delete(requestId))
    cdp.on('Network.loadingFailed', ({ requestId, canceled, errorText }) => {
      if (!canceled && !errorText.includes('BLOCKED_BY_CLIENT')) this.note('request', requestId, true)
      this.hosts.delete(requestId)
    })
    cdp.on('Network.webSocketCreated', ({ requestId, url }) => this.follow(requestId, url))
    cdp.on('Network.webSocketHandshakeResponseReceived', ({ requestId }) => this.note('socket', requestId, false))
    cdp.on('Network.webSocketClosed', ({ requestId }) => {
      this.note('socket', requestId, true)
      this.hosts.delete(requestId)
    })
  }

  /** Whether the host of `url` has been out of reach at any time after `since`. */
  hasHad(url: string, since: number): boolean {
    const { hostname } = new URL(url)
    return Object.values(this.backAt).some((hosts) => (hosts.get(hostname) ?? 0) > since)
  }

  /** A page that knows itself to be offline need not try any host. */
  async isOffline(): Promise<boolean> {
    const answer = await this.cdp.root.send('Runtime.evaluate', { expression: 'navigator.onLine' }).catch(() => {})
    return answer?.result.value === false
  }

  private follow(requestId: string, url: string): void {
    if (this.hosts.set(requestId, URL.parse(url)?.hostname ?? '').size > MOST_FOLLOWED)
      this.hosts.delete(this.hosts.keys().next().value!)
  }

  private note(kind: 'request' | 'socket', requestId: string, isDown: boolean): void {
    const host = this.hosts.get(requestId)
    const backAt = this.backAt[kind]
    if (host && (isDown || backAt.get(host) === Infinity)) backAt.set(host, isDown ? Infinity : performance.now())
  }
}
