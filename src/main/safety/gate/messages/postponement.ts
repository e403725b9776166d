import { registrableDomain } from '../../limits/sites.ts'
import type { Content } from '../../policy/messages/content.ts'
import { lastingFields } from '../../policy/messages/identity.ts'
import { isSafeMethod } from '../../policy/messages/message.ts'
import { onlyFetches } from '../../policy/messages/signs/of-get.ts'
import type { Sign } from '../../policy/messages/signs/sign.ts'
import type { Inputs, TouchedDocument } from './inputs.ts'
import type { Sender } from './sender.ts'

const MOST_KEPT = 2000
const TIMES = /\d{10,}/g

/** What one Space needs to know to put a command's question off until its message: where that is safe, and which GETs to doubt. */
export class Postponement {
  private readonly served = new Set<string>()
  /** The addresses that were fetched with no question waiting, as a poll's is. */
  private readonly familiar = new Set<string>()
  private readonly doubted = new WeakMap<TouchedDocument, Set<string>>()

  constructor(private readonly inputs: Inputs) {}

  /** Whether pages of that origin have been seen to send their own site more than reports on the visitor. */
  hasServer(url: string): boolean {
    return URL.canParse(url) && this.served.has(new URL(url).origin)
  }

  note({ message, url }: Content, sign: Sign, { tab }: Sender): void {
    if (isSafeMethod(message) || message.channel === 'beacon' || sign.says === 'upkeep') return
    if (
      tab?.url.startsWith('http') &&
      registrableDomain(tab.url) === registrableDomain(url.href.replace(/^ws/, 'http'))
    )
      this.served.add(new URL(tab.url).origin)
  }

  /** A read mark or a draft has left for the command, which then holds nothing back for a later message. */
  noteUpkeep({ postponed }: TouchedDocument): void {
    if (postponed && postponed.kind !== 'delete' && this.inputs.isUnderWay(postponed)) postponed.scope.hasSent = true
  }

  forgetFinished(document: TouchedDocument | undefined): void {
    if (document?.postponed?.scope.hasSent && !this.inputs.isUnderWay(document.postponed))
      document.postponed = undefined
  }

  /** A plain GET is a read, except after a command that nobody has approved: some sites delete that way. */
  doubts(content: Content, { tab }: Sender): boolean {
    const { message } = content
    if (message.method !== 'GET' || message.channel === 'resource') return false
    const { latest } = this.inputs
    const isFetch = message.channel === 'fetch'
    // A new tab speaks for its opener.
    const document = this.inputs.documentIn(tab) ?? (message.channel === 'page' ? latest?.document : undefined)
    const address = `${content.url.origin}${content.url.pathname} ${lastingFields(content).join()}`.replace(TIMES, '')
    if (!latest || document?.postponed !== latest || !this.inputs.isUnderWay(latest)) {
      // The page may try again what was denied.
      if (document && isFetch && this.doubted.get(document)?.has(address)) return !document.command?.scope.isApproved
      if (this.familiar.size >= MOST_KEPT) this.familiar.clear()
      if (isFetch) this.familiar.add(address)
      return false
    }
    if (latest.scope.isApproved || this.familiar.has(address) || onlyFetches(content)) return false
    this.doubted.set(document, (this.doubted.get(document) ?? new Set<string>()).add(address))
    return true
  }
}
