import type { Session } from 'electron'
import type { Clearable, Extent } from '../../../shared/browser/library.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { LoginStore } from '../../store/safety/login-store.ts'
import { hostOfCookie } from '../spaces/cookies.ts'
import type { Spaces } from '../spaces/spaces.ts'
import type { Library } from './library.ts'

interface ClearedStores {
  spaces: Spaces
  library: Library
  caches: { forget(extent: Extent): void }
  logins: LoginStore
  permissions: { forgetSignInsBut(sites: Set<string>): void }
  refusals: { forgetCleared(jar: string, sites: Set<string>): void }
}

const isWeb = (url: string): boolean => /^https?:/.test(url) && URL.canParse(url)
const sitesOf = (urls: string[]): Set<string> => new Set(urls.filter(isWeb).map(registrableDomain))

/** Electron clears by origin, so each origin that is known to belong to the sites is named. */
async function originsOf(sites: Set<string>, known: string[], profile: Session): Promise<string[]> {
  const cookies = await profile.cookies.get({})
  const hosts = [...sites, ...[...sites].map((site) => `www.${site}`), ...cookies.map(hostOfCookie)]
  const origins = [...known, ...hosts.flatMap((host) => [`https://${host}`, `http://${host}`])]
  return [...new Set(origins)].filter((origin) => isWeb(origin) && sites.has(registrableDomain(origin)))
}

/** The addresses of the pages and frames that are running in a profile. */
function runningIn(jar: string, spaces: Spaces): string[] {
  return spaces.tabs
    .filter(({ space }) => space.jar === jar)
    .flatMap(({ view }) => (view ? [view.url, ...view.frames.map(({ url }) => url)] : []))
}

/** Clears these sites in every profile, or with `isAll` every site, known or not. */
async function clearSiteData(
  sites: Set<string>,
  known: string[],
  isAll: boolean,
  stores: ClearedStores,
): Promise<void> {
  const { spaces, library, logins, permissions, refusals } = stores
  const isMeant = (url: string): boolean => isAll || (isWeb(url) && sites.has(registrableDomain(url)))
  for (const { space, restingStorage } of spaces.tabs) if (!space.signedOut) restingStorage.forget(isMeant)

  for (const { id } of spaces.profiles.all) {
    const profile = await spaces.profiles.restored(id)
    const ranBefore = runningIn(id, spaces)
    const origins = isAll ? undefined : await originsOf(sites, known, profile)
    // An empty list of origins would mean all of them.
    if (origins?.length === 0) continue
    // Electron has no name for some kinds of data, such as Cache Storage, so none is named and all go.
    await profile.clearData(origins ? { origins } : {})
    await profile.clearAuthCache()
    // A page that is still running could send a refused message again from its memory.
    const running = sitesOf([...ranBefore, ...runningIn(id, spaces)])
    refusals.forgetCleared(id, new Set([...sites].filter((site) => !running.has(site))))
  }
  await spaces.profiles.flush()
  library.siteUse.forget(known.filter(isMeant))

  // A partial clear can leave a token on an origin that Errand does not know.
  if (!isAll) return
  // A site with a saved login stays signed in, and an open page may still show private data or hold a token.
  permissions.forgetSignInsBut(
    sitesOf([...logins.all().map(({ origin }) => origin), ...spaces.tabs.map(({ url }) => url)]),
  )
}

/** Clears these sites' part of the cache, or all of it. */
async function clearCache(sites: Set<string> | undefined, known: string[], spaces: Spaces): Promise<void> {
  for (const profile of spaces.profiles.sessions()) {
    // `clearData` also takes Cache Storage, where other sites may keep what they need offline.
    if (sites) await profile.clearData({ dataTypes: ['cache'], origins: await originsOf(sites, known, profile) })
    else await profile.clearCache()
    // Compiled scripts are filed under their addresses.
    await profile.clearCodeCaches({})
  }
}

/**
 * Electron knows no times for cookies, site data or the cache. For a span of time, the sites used in it lose all of
 * their data, and the whole cache goes.
 */
export async function clearData(what: Clearable[], { since, site }: Extent, stores: ClearedStores): Promise<void> {
  const { spaces, library, caches } = stores
  const { history, siteUse } = library
  // The history also knows the sites that were used before Errand noted that.
  const usedSince = (time?: number): string[] => [...siteUse.originsSince(time), ...history.originsSince(time)]
  const open = spaces.tabs.flatMap(({ url }) => (isWeb(url) ? new URL(url).origin : []))
  const known = [...new Set([...usedSince(), ...open])]
  const sites = site === undefined ? sitesOf(usedSince(since)) : new Set([site])

  if (what.includes('siteData')) await clearSiteData(sites, known, site === undefined && since === undefined, stores)
  if (what.includes('cache')) await clearCache(site === undefined ? undefined : sites, known, spaces)
  if (what.includes('history'))
    await history.forget(
      since,
      site === undefined ? undefined : known.filter((origin) => registrableDomain(origin) === site),
    )
  if (what.includes('actions')) caches.forget({ since, site })
  spaces.forget({
    since,
    site,
    what: what.filter((kind) => kind === 'history' || kind === 'downloads' || kind === 'permissions'),
    isInHistory: (url) => library.isInHistory(url),
  })
}
