import type { Survey } from '../../../shared/browser/moving-in.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { BookmarkNode } from '../../store/library/bookmark-store.ts'
import type { VisitedPage } from '../../store/library/history-store.ts'
import { cookiesBySite } from './cookie-sites.ts'
import type { ProfileReader } from './readers/reader.ts'

const WEB_ORIGIN = /^https?:\/\/[^/]+/

async function attempt<Item>(reading: Promise<Item[]>): Promise<{ items: Item[]; problem?: string }> {
  return reading.then(
    (items) => ({ items }),
    (error: unknown) => ({ items: [], problem: messageOf(error) }),
  )
}

function countLinks(nodes: BookmarkNode[]): number {
  return nodes.reduce((sum, node) => sum + ('children' in node ? countLinks(node.children) : 1), 0)
}

function visitsBySite(pages: VisitedPage[]): Map<string, number> {
  const visits = new Map<string, number>()
  for (const [origin, own] of Map.groupBy(pages, ({ url }) => WEB_ORIGIN.exec(url)?.[0] ?? '')) {
    if (!URL.canParse(origin)) continue
    const site = registrableDomain(origin)
    visits.set(
      site,
      own.reduce((sum, { times }) => sum + times.length, visits.get(site) ?? 0),
    )
  }
  return visits
}

/** Counts what a profile holds, without asking the keychain. A part that cannot be read does not hide the others. */
export async function survey(reader: ProfileReader): Promise<Survey> {
  const [cookies, logins, bookmarks, history] = await Promise.all([
    attempt(reader.cookies()),
    attempt(reader.logins()),
    attempt(reader.bookmarks()),
    attempt(reader.history()),
  ])
  const visits = visitsBySite(history.items)
  const sites = [...cookiesBySite(cookies.items)]
    // A site that was only ever inside other sites' pages is nobody's sign-in.
    .map(([site, all]) => ({ site, own: all.filter(({ obstacle }) => obstacle !== 'partitioned') }))
    .filter(({ site, own }) => own.length > 0 || visits.has(site))
    .map(({ site, own }) => ({
      site,
      obstacle: own.every(({ obstacle }) => obstacle) ? (own[0]?.obstacle ?? 'partitioned') : undefined,
    }))
    .toSorted((a, b) => (visits.get(b.site) ?? 0) - (visits.get(a.site) ?? 0) || a.site.localeCompare(b.site))
  return {
    sites,
    needsPassword: logins.items.length > 0 && (await reader.needsPassword?.()) === true,
    found: {
      signIns: { count: sites.length, problem: cookies.problem },
      passwords: { count: logins.items.length, problem: logins.problem },
      bookmarks: { count: countLinks(bookmarks.items), problem: bookmarks.problem },
      history: { count: history.items.length, problem: history.problem },
    },
  }
}
