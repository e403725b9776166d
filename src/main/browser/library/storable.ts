import type { PageVisit } from '../../../shared/results/sources.ts'
import { addressToKeep } from '../../../shared/secrets/addresses.ts'
import { withoutEvidentSecrets } from '../../../shared/secrets/find.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { withoutUserInfo } from './shown-address.ts'

export const LONGEST_TITLE = 500
export const DEEPEST_FOLDER = 50
const LONGEST_URL = 32_000

/** A web address as history and bookmarks keep it, with no user name or password. Any other address gives nothing. */
export function storableUrl(url: string): string | undefined {
  if (url.length > LONGEST_URL || !/^\s*https?:/i.test(url) || !URL.canParse(url)) return undefined
  return withoutUserInfo(url)
}

/** A visit as history keeps it, with no secret in its address or title. */
export function storableVisit(visit: PageVisit): PageVisit | undefined {
  const url = storableUrl(visit.url)
  if (!url) return undefined
  // Until a page has a title, Chromium gives its address, password and all.
  const isAddress = visit.url.includes(visit.title) && /[/?@]/.test(visit.title)
  const title = isAddress ? '' : squash(withoutEvidentSecrets(visit.title))
  return { url: addressToKeep(url), title: clip(title, LONGEST_TITLE) }
}
