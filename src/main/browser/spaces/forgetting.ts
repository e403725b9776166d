import type { Spaces } from './spaces.ts'

export interface Forgetting {
  /** Permissions have no date, so they go whatever this is. */
  since?: number
  /** A host, with its subdomains. */
  site?: string
  /** `history` is back histories, closed tabs, archived Spaces and the zoom of sites. */
  what: ('history' | 'downloads' | 'permissions')[]
}

/** The Spaces' share of clearing browsing data. */
export function forget(spaces: Spaces, { since = 0, site, what }: Forgetting): void {
  const isOnSite = (url: string): boolean =>
    site === undefined || (URL.canParse(url) && `.${new URL(url).hostname}`.endsWith(`.${site}`))
  if (what.includes('history')) {
    spaces.archive.forgetTabs(since, isOnSite)
    // A back history has no dates, so all of it goes.
    for (const tab of spaces.tabs) if (tab.space.owner === 'user') tab.forgetPast(isOnSite)
    spaces.emit('forgot', isOnSite, since)
    spaces.store.dropUnusedIcons()
  }
  if (what.includes('downloads'))
    spaces.downloads.forget((download) => download.startedAt >= since && isOnSite(`http://${download.site}`))
  if (what.includes('permissions')) spaces.sitePermissions.forget(({ origin }) => isOnSite(origin))
}
