import type { Session } from 'electron'
import type { Clearable, Extent } from '../../../shared/browser/library.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { HistoryStore } from '../../store/library/history-store.ts'
import type { LoginStore } from '../../store/safety/login-store.ts'
import type { Spaces } from '../spaces/spaces.ts'

interface ClearedStores {
  spaces: Spaces
  history: HistoryStore
  caches: { forget(extent: Extent): void }
  logins: LoginStore
  permissions: { forgetSignInsBut(sites: Set<string>): void }
}

const SITE_DATA = [
  'cookies',
  'localStorage',
  'indexedDB',
  'fileSystems',
  'serviceWorkers',
  'backgroundFetch',
  'webSQL',
] as const

/** Electron clears by origin, so each origin that is known to belong to the sites is named. */
async function originsOf(sites: Set<string>, known: string[], profile: Session): Promise<string[]> {
  const cookies = await profile.cookies.get({})
  const hosts = [
    ...sites,
    ...[...sites].map((site) => `www.${site}`),
    ...cookies.map(({ domain = '' }) => domain.replace(/^\./, '')),
  ]
  const origins = [...known, ...hosts.flatMap((host) => [`https://${host}`, `http://${host}`])]
  return [...new Set(origins)].filter((origin) => URL.canParse(origin) && sites.has(registrableDomain(origin)))
}

/**
 * Electron knows no times for cookies, site data or the cache. For a span of time, the sites visited in it lose all of
 * their data, and the whole cache goes.
 */
export async function clearData(what: Clearable[], { since, site }: Extent, stores: ClearedStores): Promise<void> {
  const { spaces, history, caches, logins, permissions } = stores
  const open = spaces.all.flatMap(({ state }) =>
    state.tabs.flatMap(({ url }) => (/^https?:/.test(url) ? new URL(url).origin : [])),
  )
  const known = [...history.originsSince(), ...open]
  const sites = new Set(site === undefined ? history.originsSince(since).map(registrableDomain) : [site])

  for (const profile of spaces.profiles.sessions()) {
    const origins = site === undefined && since === undefined ? undefined : await originsOf(sites, known, profile)
    // An empty list of origins would mean all of them.
    if (what.includes('siteData') && origins?.length !== 0) {
      await profile.clearData({ dataTypes: [...SITE_DATA], ...(origins && { origins }) })
      await profile.clearAuthCache()
    }
    if (what.includes('cache'))
      await profile.clearData({ dataTypes: ['cache'], ...(site !== undefined && { origins }) })
  }

  // A partial clear can leave a token on an origin that the history does not know.
  if (what.includes('siteData') && site === undefined && since === undefined) {
    // A site with a saved login stays signed in, and an open page may still show private data or hold a token.
    const inUse = [...logins.all().map(({ origin }) => origin), ...spaces.tabs.map(({ url }) => url)]
    permissions.forgetSignInsBut(new Set(inUse.filter((url) => url.startsWith('http')).map(registrableDomain)))
  }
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
  })
}
