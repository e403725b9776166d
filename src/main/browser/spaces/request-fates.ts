import type { OnResponseStartedListenerDetails, Session, WebRequestFilter } from 'electron'
import { deferred } from '../../../shared/deferred.ts'
import type { Fate } from '../../safety/policy/messages/message.ts'

type Answer = Pick<OnResponseStartedListenerDetails, 'id' | 'statusCode' | 'responseHeaders'>

/** Tells how a profile's requests end. It listens only while one is awaited, since each listener costs every request time. */
export class Fates {
  private readonly awaited = new Map<number, ReturnType<typeof deferred<Fate>>>()

  constructor(
    private readonly profile: Session,
    private readonly filter: WebRequestFilter,
  ) {}

  of(id: number): Promise<Fate> {
    if (this.awaited.size === 0) this.listen()
    if (!this.awaited.has(id)) this.awaited.set(id, deferred<Fate>())
    return this.awaited.get(id)!.promise
  }

  private listen(): void {
    const { webRequest } = this.profile
    const answered = ({ id, statusCode, responseHeaders = {} }: Answer): void => {
      const type = Object.entries(responseHeaders).find(([name]) => name.toLowerCase() === 'content-type')?.[1][0] ?? ''
      this.end(id, { kind: 'answered', status: statusCode, type: type.toLowerCase() })
    }
    webRequest.onBeforeRedirect(this.filter, answered)
    webRequest.onResponseStarted(this.filter, answered)
    webRequest.onErrorOccurred(this.filter, ({ id, error }) =>
      this.end(id, { kind: error === 'net::ERR_ABORTED' ? 'gave_up' : 'lost' }),
    )
  }

  private end(id: number, fate: Fate): void {
    this.awaited.get(id)?.resolve(fate)
    if (!this.awaited.delete(id) || this.awaited.size > 0) return
    const { webRequest } = this.profile
    webRequest.onBeforeRedirect(null)
    webRequest.onResponseStarted(null)
    webRequest.onErrorOccurred(null)
  }
}
