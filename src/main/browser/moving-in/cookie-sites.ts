import type { CookiesSetDetails } from 'electron'
import { parse } from 'tldts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import { hostOfCookie } from '../spaces/cookies.ts'
import type { Cookie, Sealed } from './readers/reader.ts'

/** Only a secure origin may replace any cookie. */
function originOf({ host }: Cookie): string {
  const name = hostOfCookie({ domain: host })
  // Firefox leaves out the brackets of an IPv6 address.
  return `https://${/^[^[].*:/.test(name) ? `[${name}]` : name}`
}

/** Google ties a sign-in to its browser, and may end it in both if its cookies turn up in another. */
function isGoogle(site: string): boolean {
  return site === 'youtube.com' || parse(site).domainWithoutSuffix === 'google'
}

/** The cookies that have not expired, by their registrable domain. */
export function cookiesBySite(cookies: Sealed<Cookie>[]): Map<string, Sealed<Cookie>[]> {
  const live = cookies.filter(
    (cookie) => (cookie.expires ?? Infinity) * 1000 > Date.now() && URL.canParse(originOf(cookie)),
  )
  const bySite = Map.groupBy(live, (cookie) => registrableDomain(originOf(cookie)))
  for (const [site, own] of bySite) if (isGoogle(site)) for (const cookie of own) cookie.obstacle = 'google'
  return bySite
}

export function detailsOf(cookie: Cookie, value: string): CookiesSetDetails {
  const { host, path, name, secure, httpOnly, sameSite, expires } = cookie
  return {
    url: originOf(cookie),
    // Naming the domain would open the cookie to subdomains.
    ...(host.startsWith('.') && { domain: host }),
    ...(expires !== undefined && { expirationDate: expires }),
    path,
    name,
    value,
    secure,
    httpOnly,
    // Firefox keeps such cookies, and Chromium would refuse them.
    sameSite: sameSite === 'no_restriction' && !secure ? 'unspecified' : sameSite,
  }
}
