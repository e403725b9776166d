import type { Cookie, CookiesSetDetails, Session } from 'electron'

const LONG_AGO_S = 1

export const hostOfCookie = ({ domain = '' }: Pick<Cookie, 'domain'>): string => domain.replace(/^\./, '')

/** Removes exactly this cookie. Electron's own `remove` also takes its namesakes on other paths and domains. */
export function removeCookie({ cookies }: Session, details: CookiesSetDetails): Promise<void> {
  return cookies.set({ ...details, httpOnly: true, expirationDate: LONG_AGO_S })
}

/** Past 3,300 cookies, Chromium drops any that has no recent use. Electron's types lack these two fields. */
export function usedNow(cookie: CookiesSetDetails): CookiesSetDetails {
  const now = Date.now() / 1000
  const times = { creationDate: now, lastAccessDate: now }
  return { ...cookie, ...times }
}

/** Sets a cookie as a server would. Electron alone lets only an HttpOnly cookie replace an HttpOnly one. */
export function putCookie(jar: Session, cookie: CookiesSetDetails): Promise<void> {
  const details = usedNow(cookie)
  return jar.cookies.set(details).catch(async () => {
    await removeCookie(jar, details)
    await jar.cookies.set(details)
  })
}
