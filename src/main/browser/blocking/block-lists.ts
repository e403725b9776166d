import { readFileSync } from 'node:fs'
import { FiltersEngine, Request, type RequestType } from '@ghostery/adblocker'
import { isLoopback } from '../../../shared/browser/addresses.ts'

export interface PageRequest {
  url: string
  resourceType: RequestType
  /** The page or frame that asks. It is empty if the page withholds it. */
  referrer: string
}

/** Going to a page and downloading a file are what the user or an agent asked for. */
const NEVER_BLOCKED = new Set<RequestType>(['mainFrame', 'other'])
const HIDE_SITE_RULES_ONLY = { getBaseRules: false, getRulesFromDOM: false, getInjectionRules: false }

/** The lists that the build compiled. They are read at their first use, so a start does not wait for them. */
export class BlockLists {
  private loaded?: FiltersEngine

  constructor(private readonly file: string) {}

  /** `pageUrl` is the tab's address, and is empty for a worker. What a site asks of itself is never blocked. */
  blocks({ url, resourceType: type, referrer }: PageRequest, pageUrl: string): boolean {
    const sourceUrl = referrer || pageUrl
    if (!sourceUrl || NEVER_BLOCKED.has(type)) return false
    const request = Request.fromRawDetails({ url, type, sourceUrl })
    if (request.isFirstParty || isLoopback(request.hostname)) return false
    const { match, filter } = this.engine.match(request)
    // Such a rule is for a site that breaks unless it gets a stand-in, and Errand has none to give.
    if (!match || filter?.isRedirect()) return false
    return !pageUrl || Request.fromRawDetails({ url, type, sourceUrl: pageUrl }).isThirdParty
  }

  /** A style sheet that hides the places which the lists know as ads on this very site. */
  hidingStyles(url: string): string {
    const { hostname, domain } = Request.fromRawDetails({ url })
    if (isLoopback(hostname)) return ''
    return this.engine.getCosmeticsFilters({ url, hostname, domain, ...HIDE_SITE_RULES_ONLY }).styles
  }

  private get engine(): FiltersEngine {
    try {
      return (this.loaded ??= FiltersEngine.deserialize(readFileSync(this.file)))
    } catch (error) {
      console.error('The lists of ads and trackers could not be read, so nothing is blocked.', error)
      return (this.loaded = FiltersEngine.empty())
    }
  }
}
