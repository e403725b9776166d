import { registrableDomain } from '../../safety/limits/sites.ts'
import { isPageOrForm, isSafeMethod, type Message } from '../../safety/policy/messages/message.ts'

const AFTER_INPUT_MS = 3000

type Request = Pick<Message, 'channel' | 'method' | 'url'>

const withoutFragment = (url: string): string => url.replace(/#.*/s, '')

const isSameSite = (url: string, pageUrl: string): boolean =>
  URL.canParse(pageUrl) && registrableDomain(url) === registrableDomain(pageUrl)

/** Tells whether a page shows the outcome of something that was sent, which loading its address again would not. */
export class Outcome {
  /** Where a form was last sent, until another page is asked for. */
  private postedTo?: string
  /** The address at which the outcome shows. */
  private shownAt?: string

  /** `sinceInputMs` is the time since the last click or key. */
  noteRequest(request: Request, pageUrl: string, sinceInputMs: number): void {
    const { channel, url } = request
    if (isPageOrForm(request)) this.postedTo = isSafeMethod(request) ? undefined : withoutFragment(url)
    if (isSafeMethod(request)) return
    if (channel === 'frame') this.shownAt = pageUrl
    // A page's reports to other sites, and those that it sends by itself, are no order.
    else if (channel === 'fetch' && sinceInputMs < AFTER_INPUT_MS && isSameSite(url, pageUrl)) this.shownAt = pageUrl
  }

  noteArrival(url: string): void {
    this.shownAt = this.isAnswerToForm(url) ? url : undefined
  }

  isAnswerToForm(url: string): boolean {
    return this.postedTo === withoutFragment(url)
  }

  showsAt(url: string): boolean {
    return this.shownAt !== undefined && withoutFragment(this.shownAt) === withoutFragment(url)
  }
}
