import { webAddress } from '../../../shared/browser/addresses.ts'
import { withoutEvidentSecrets } from '../../../shared/secrets/find.ts'
import { foldWords } from '../../../shared/text/words.ts'
import type { PageVisit } from '../../../shared/results/sources.ts'
import { registrableDomain, sitesNamedIn } from '../../safety/limits/sites.ts'

export interface KnownPlaces {
  tabs: PageVisit[]
  bookmarks: PageVisit[]
  history: PageVisit[]
}

const MOST_PLACES = 8
const MOST_OF_ONE_SITE = 5
const COMMON_WORDS = new Set(
  `http https www com org net html localhost the and for with from that this page open find show tell list get all any
   are was has have how what when which who why not don you your our its into out then than them there about new now`.split(
    /\s+/,
  ),
)

export function searchWords(text: string): string[] {
  const words = foldWords(text).split(' ')
  const telling = words.filter((word) => word.length > (/^\p{ASCII}*$/u.test(word) ? 2 : 1) && !COMMON_WORDS.has(word))
  return [...new Set(telling.map((word) => word.replace(/(?<=...)s$/, '')))]
}

/** The places that the task may mean, best first. The user's other pages are none of the model's business. */
export function likelyPlaces(task: string, { tabs, bookmarks, history }: KnownPlaces): PageVisit[] {
  if (/https?:\/\//.test(task)) return []
  const wanted = new Set(searchWords(task))
  const matches = (text: string): number => searchWords(text).filter((word) => wanted.has(word)).length
  const scored = [...tabs, ...bookmarks, ...history].flatMap(({ title, url }) => {
    if (!url.startsWith('http')) return []
    // A query can hold a token, and is rarely needed to find a site.
    const [plain, site] = [url.replace(/[?#].*/, ''), registrableDomain(url)]
    return { place: { title, url: plain }, site, score: matches(`${title} ${plain}`) + 2 * matches(site) }
  })
  const ranked = scored.filter(({ score }) => score > 0).toSorted((a, b) => b.score - a.score)
  const chosen: typeof ranked = []
  for (const each of ranked) {
    const ofSite = chosen.filter(({ site }) => site === each.site)
    const isNew = !ofSite.some(({ place }) => place.url === each.place.url)
    const isClose = each.score * 3 >= ranked[0]!.score
    if (isNew && isClose && ofSite.length < MOST_OF_ONE_SITE && chosen.push(each) === MOST_PLACES) break
  }
  // A page with no title is named by its whole address.
  return chosen.map(({ place }) => ({ ...place, title: withoutEvidentSecrets(place.title) }))
}

/**
 * The sites that a text names. A title is the page's own word, so only an address can make a site one that the user
 * named, and only if the user keeps it open, bookmarked it or signed in there.
 */
export function namedSites(text: string, { tabs, bookmarks }: KnownPlaces, signedIn: Iterable<string>): string[] {
  const kept = [...tabs, ...bookmarks].map(({ url }) => url).filter((url) => url.startsWith('http'))
  return sitesNamedIn(text, [...kept, ...[...signedIn].flatMap((site) => webAddress(site) ?? [])])
}
