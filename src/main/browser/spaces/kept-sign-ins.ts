import { join } from 'node:path'
import { session as sessions, type Cookie, type CookiesSetDetails, type Session } from 'electron'
import { hostOfCookie, putCookie, removeCookie, usedNow } from './cookies.ts'

const SAVE_INTERVAL_MS = 1000
const COPY_LIFE_S = 365 * 24 * 3600

const keyOf = ({ domain, path, name }: Cookie): string => JSON.stringify([domain, path, name])

/** With no expiry, it is a session cookie. */
function detailsOf(cookie: Cookie, expirationDate?: number): CookiesSetDetails {
  const { name, value, domain, hostOnly, path, secure, httpOnly, sameSite } = cookie
  const url = `https://${hostOfCookie(cookie)}${path}`
  return { url, name, value, path, secure, httpOnly, sameSite, expirationDate, ...(!hostOnly && { domain }) }
}

/**
 * Keeps a profile's sign-ins through a restart or a kill. Chromium writes cookies only every 30 seconds, and Electron
 * never writes session cookies. Those are copied, with an expiry, into a second jar that no page uses, so on disk they
 * have the same protection as any other cookie.
 */
export class KeptSignIns {
  /** Settles when the session cookies are back. No page may load before then. */
  readonly restored: Promise<void>
  private readonly copies: Session
  private readonly changed = new Map<string, Cookie>()
  /** The cookies whose restoring is yet to be reported as a change. */
  private readonly returning = new Set<string>()
  private readonly timer = setInterval(() => void this.save(), SAVE_INTERVAL_MS).unref()
  private hasChanged = false
  private saving: Promise<void>

  /** `onSet` hears of each cookie that a site sets. */
  constructor(
    private readonly profile: Session,
    onSet: (cookie: Cookie) => void,
  ) {
    this.copies = sessions.fromPath(join(profile.storagePath!, 'Session cookies'), { cache: false })
    // The spell checker would fetch dictionaries from Google.
    this.copies.setSpellCheckerLanguages([])
    profile.cookies.on('changed', (_, cookie, _cause, isRemoved) => {
      this.hasChanged = true
      if (cookie.session) this.changed.set(keyOf(cookie), cookie)
      if (!isRemoved && !this.returning.delete(keyOf(cookie))) onSet(cookie)
    })
    this.saving = this.restored = this.restore().catch(console.error)
  }

  /** Writes down the cookies and the local storage as they are now. */
  save(): Promise<void> {
    return (this.saving = this.saving.then(() => this.write()).catch(console.error))
  }

  /** Erases the copies, and makes no more. */
  async end(): Promise<void> {
    clearInterval(this.timer)
    await this.saving
    await this.copies.clearStorageData({ storages: ['cookies'] })
    await this.copies.cookies.flushStore()
  }

  private async restore(): Promise<void> {
    const copies = await this.copies.cookies.get({})
    if (copies.length === 0) return
    const present = new Set((await this.profile.cookies.get({})).map(keyOf))
    const returns = copies.map(async (copy) => {
      const key = keyOf(copy)
      this.changed.set(key, copy)
      if (present.has(key)) return
      this.returning.add(key)
      await this.profile.cookies.set(usedNow(detailsOf(copy))).catch(() => this.returning.delete(key))
    })
    await Promise.all(returns)
    this.hasChanged = true
  }

  private async write(): Promise<void> {
    this.profile.flushStorageData()
    if (!this.hasChanged) return
    const changed = [...this.changed.values()]
    this.changed.clear()
    this.hasChanged = false
    // A cookie that the jar refuses must not cost the others.
    await Promise.allSettled(changed.map((cookie) => this.copy(cookie)))
    await Promise.all([this.profile.cookies.flushStore(), changed.length > 0 && this.copies.cookies.flushStore()])
  }

  private async copy(cookie: Cookie): Promise<void> {
    // Asking by address leaves out partitioned cookies, which would come back without their partition.
    const found = await this.profile.cookies.get({ url: detailsOf(cookie).url, name: cookie.name })
    const current = found.find((each) => each.session && keyOf(each) === keyOf(cookie))
    if (current) await putCookie(this.copies, detailsOf(current, Date.now() / 1000 + COPY_LIFE_S))
    else await removeCookie(this.copies, detailsOf(cookie))
  }
}
