import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Database } from 'better-sqlite3'
import { z } from 'zod'
import type { BookmarkNode } from '../../../store/library/bookmark-store.ts'
import { ChromiumCipher } from './chromium-cipher.ts'
import { textOf } from './decrypt.ts'
import type { Keychain } from './keychain.ts'
import { pagesOf, rowsOf, Unreadable, type ProfileFiles } from './profile-files.ts'
import type { Cookie, Login, ProfileReader, Sealed } from './reader.ts'

/** The formats that this was written for. Each database states the oldest format whose reader can understand it. */
const KNOWN_FORMAT = { cookies: 24, logins: 43, history: 70 }
/** From this format, a hash of the host comes before a cookie's value. */
const HASHED_FROM = 24
/** Chromium counts microseconds from 1601. */
const EPOCH_MS = 11_644_473_600_000
const SAME_SITE = ['no_restriction', 'lax', 'strict'] as const

const COOKIES = `SELECT host_key AS host, path, name, value, CAST(encrypted_value AS BLOB) AS sealed, is_secure, is_httponly,
  samesite, top_frame_site_key, iif(has_expires, expires_utc / 1000 - ${EPOCH_MS}, NULL) AS expiresAt FROM cookies`
const LOGINS = `SELECT signon_realm AS realm, origin_url, username_value AS username, CAST(password_value AS BLOB) AS sealed,
  (SELECT CAST(value AS BLOB) FROM password_notes WHERE parent_id = logins.id AND length(value) > 0) AS note
  FROM logins WHERE NOT blacklisted_by_user AND length(password_value) > 0 ORDER BY date_password_modified DESC`
// A visit counts if it ends its chain of redirects and is not a frame's.
const HISTORY = `SELECT urls.url, title, json_group_array(visit_time / 1000 - ${EPOCH_MS}) AS times
  FROM urls JOIN visits ON visits.url = urls.id
  WHERE NOT hidden AND transition & 0x20000000 AND transition & 0xff NOT IN (3, 4) GROUP BY urls.id`

type CookieRow = Record<'host' | 'path' | 'name' | 'value' | 'top_frame_site_key', string> &
  Record<'is_secure' | 'is_httponly' | 'samesite', number> & { sealed: Buffer; expiresAt: number | null }
type LoginRow = Record<'realm' | 'origin_url' | 'username', string> & { sealed: Buffer; note: Buffer | null }

const bookmark = z.object({
  name: z.string(),
  url: z.string().optional(),
  date_added: z.string().optional(),
  get children() {
    return z.array(bookmark).optional()
  },
})
const bookmarkRoots = z.object({ bookmark_bar: bookmark, other: bookmark, synced: bookmark }).partial()
const windowsKey = z.object({ os_crypt: z.object({ encrypted_key: z.base64() }) })

function nodeOf({ name: title, url, date_added, children = [] }: z.infer<typeof bookmark>): BookmarkNode {
  if (url === undefined) return { title, children: children.map(nodeOf) }
  return { title, url, addedAt: Math.round(Number(date_added) / 1000 - EPOCH_MS) }
}

function metaNumber(database: Database, key: string): number {
  return Number(database.prepare('SELECT value FROM meta WHERE key = ?').pluck().get(key))
}

/** Reads a profile of Chrome, Edge, Brave or Chromium. */
export function chromiumReader(
  folder: string,
  files: ProfileFiles,
  keychain: Keychain,
  platform = process.platform,
): ProfileReader {
  const cipher = new ChromiumCipher(platform, keychain, async () => {
    const state = await files.parse(join(folder, '..', 'Local State'), (bytes) =>
      windowsKey.parse(JSON.parse(String(bytes))),
    )
    if (!state) throw new Unreadable(`${files.browser}’s file “Local State”, which holds its key, is missing.`)
    return Buffer.from(state.os_crypt.encrypted_key, 'base64').subarray('DPAPI'.length)
  })

  async function query<Row>(file: string, known: number, read: (database: Database) => Row[]): Promise<Row[]> {
    const rows = await files.query(join(folder, file), (database) => {
      if (metaNumber(database, 'last_compatible_version') > known) throw files.newer(file)
      return read(database)
    })
    return rows ?? []
  }

  function cookieOf(row: CookieRow, isHashed: boolean): Sealed<Cookie> {
    const { host, path, name, value, sealed, expiresAt } = row
    const isPlain = sealed.length === 0
    return {
      host,
      path,
      name,
      secure: Boolean(row.is_secure),
      httpOnly: Boolean(row.is_httponly),
      sameSite: SAME_SITE[row.samesite] ?? 'unspecified',
      expires: expiresAt === null ? undefined : expiresAt / 1000,
      obstacle: row.top_frame_site_key ? 'partitioned' : isPlain ? undefined : cipher.obstacleTo(sealed),
      async open() {
        if (isPlain) return value
        const bytes = await cipher.open(sealed)
        if (!bytes || !isHashed) return textOf(bytes)
        const hash = createHash('sha256').update(host).digest()
        return hash.equals(bytes.subarray(0, hash.length)) ? textOf(bytes.subarray(hash.length)) : undefined
      },
    }
  }

  function loginOf({ realm, origin_url, username, sealed, note }: LoginRow): Sealed<Login> {
    return {
      url: origin_url || realm,
      username,
      obstacle: cipher.obstacleTo(sealed),
      open: async () => textOf(await cipher.open(sealed)),
      openNote: async () => (note ? textOf(await cipher.open(note)) : undefined),
    }
  }

  async function bookmarksIn(file: string): Promise<BookmarkNode[]> {
    const nodes = await files.parse(join(folder, file), (bytes) => {
      const { version, roots } = JSON.parse(String(bytes)) as { version: number; roots: unknown }
      if (version > 1) throw files.newer(file)
      const { bookmark_bar: bar, ...others } = bookmarkRoots.parse(roots)
      // Errand's bar looks for this name, which the browser gives in its own language.
      return [...(bar ? [{ ...bar, name: 'Bookmarks bar' }] : []), ...Object.values(others)].map(nodeOf)
    })
    return nodes ?? []
  }

  const loginsIn = (file: string): Promise<Sealed<Login>[]> =>
    query(file, KNOWN_FORMAT.logins, (database) => rowsOf<LoginRow>(database, LOGINS).map(loginOf))

  // What belongs to the browser's signed-in account is in files of its own.
  return {
    cookies: () =>
      query(
        existsSync(join(folder, 'Network/Cookies')) ? 'Network/Cookies' : 'Cookies',
        KNOWN_FORMAT.cookies,
        (database) => {
          const isHashed = metaNumber(database, 'version') >= HASHED_FROM
          return rowsOf<CookieRow>(database, COOKIES).map((row) => cookieOf(row, isHashed))
        },
      ),
    logins: async () => [...(await loginsIn('Login Data')), ...(await loginsIn('Login Data For Account'))],
    bookmarks: async () => [...(await bookmarksIn('Bookmarks')), ...(await bookmarksIn('AccountBookmarks'))],
    history: () => query('History', KNOWN_FORMAT.history, (database) => pagesOf(database, HISTORY)),
  }
}
