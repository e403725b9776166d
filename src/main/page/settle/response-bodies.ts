import { setTimeout as sleep } from 'node:timers/promises'
import { deferred, type Deferred } from '../../../shared/deferred.ts'
import type { Connection, Session } from '../../cdp/connection.ts'

/** Chromium keeps this much of the latest responses, for a body that ends before its streaming has begun. */
export const NETWORK_BUFFERS = { maxTotalBufferSize: 1024 * 1024, maxResourceBufferSize: 128 * 1024 }

export interface Sent {
  method: string
  url: string
  body: string
}

interface Exchange extends Partial<Sent> {
  session: Session
  /** Settles with what had arrived when streaming began, or with nothing if it could not begin. */
  start: Promise<string | undefined>
  chunks: string[]
  length: number
  ended: Deferred<boolean>
}

const MOST_KEPT = 30
const LONGEST_BASE64 = 2 * 1024 * 1024
const PATIENCE_MS = 1000

/** The answers to a page's latest requests that may be changes. They are streamed, since a page often leaves as soon as it has one. */
export class ResponseBodies {
  private readonly exchanges = new Map<string, Exchange>()

  constructor(cdp: Connection, mainId: string) {
    cdp.on('Network.requestWillBeSent', ({ requestId, request, type, frameId }, session) => {
      const { method, url, postData: body } = request
      const isRead = type === 'Fetch' || type === 'XHR' || (type === 'Document' && frameId !== mainId)
      if (!isRead || method === 'GET' || this.exchanges.has(requestId)) return
      const start = session.send('Network.streamResourceContent', { requestId }).then(
        ({ bufferedData }) => bufferedData,
        () => undefined,
      )
      this.exchanges.set(requestId, { method, url, body, session, start, chunks: [], length: 0, ended: deferred() })
      if (this.exchanges.size > MOST_KEPT) this.exchanges.delete(this.exchanges.keys().next().value!)
    })
    cdp.on('Network.dataReceived', ({ requestId, data }) => {
      const exchange = this.exchanges.get(requestId)
      if (exchange && data && (exchange.length += data.length) <= LONGEST_BASE64) exchange.chunks.push(data)
    })
    cdp.on('Network.loadingFinished', ({ requestId }) => this.exchanges.get(requestId)?.ended.resolve(true))
    cdp.on('Network.loadingFailed', ({ requestId }) => this.exchanges.get(requestId)?.ended.resolve(false))
  }

  /** As much of the answer as the page has received, which may not be all. Call it once the answer has begun. */
  async of(sent: Sent): Promise<string | undefined> {
    // A busy page reports its request later than the network does.
    if (!this.find(sent)) await sleep(PATIENCE_MS / 4)
    const [requestId, exchange] = this.find(sent) ?? []
    if (!requestId || !exchange) return undefined
    const isWhole = await Promise.race([exchange.ended.promise, sleep(PATIENCE_MS, false)])
    const start = await exchange.start
    if (start === undefined) {
      const kept = await exchange.session.send('Network.getResponseBody', { requestId }).catch(() => undefined)
      return kept && Buffer.from(kept.body, kept.base64Encoded ? 'base64' : 'utf8').toString()
    }
    const text = Buffer.concat([start, ...exchange.chunks].map((chunk) => Buffer.from(chunk, 'base64'))).toString()
    return text || isWhole ? text : undefined
  }

  /** Many apps have one address for everything, so the body tells their requests apart. The protocol leaves out a file's. */
  private find({ method, url, body }: Sent): [string, Exchange] | undefined {
    const alike = [...this.exchanges].filter(([, each]) => each.method === method && each.url === url)
    return alike.findLast(([, each]) => (each.body ?? '') === body) ?? alike.findLast(([, each]) => !each.body)
  }
}
