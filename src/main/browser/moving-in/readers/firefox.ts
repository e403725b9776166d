import { join } from 'node:path'
import type { Database } from 'better-sqlite3'
import { z } from 'zod'
import type { BookmarkNode } from '../../../store/library/bookmark-store.ts'
import { loginKeys, openLoginField } from './firefox-cipher.ts'
import { unpackMozLz4 } from './mozlz4.ts'
import { pagesOf, rowsOf, Unreadable, type ProfileFiles } from './profile-files.ts'
import type { Cookie, Login, ProfileReader, Sealed } from './reader.ts'

const KNOWN_LOGINS_FORMAT = 3
/** An expiry was once in seconds. One above this is in milliseconds. */
const LATEST_SECOND = 1e11
const SAME_SITE = ['no_restriction', 'lax', 'strict'] as const
/** The first is there after Firefox has quit, and the second while it runs. */
const SESSION_FILES = ['sessionstore.jsonlz4', 'sessionstore-backups/recovery.jsonlz4']
/** The folder of tags is not among them. */
const ROOTS = {
  toolbar_____: 'Bookmarks Toolbar',
  menu________: 'Bookmarks Menu',
  unfiled_____: 'Other Bookmarks',
  mobile______: 'Mobile Bookmarks',
}

const COOKIES =
  'SELECT host, path, name, value, isSecure, isHttpOnly, sameSite, expiry, originAttributes FROM moz_cookies'
const BOOKMARKS = `SELECT mark.id, parent, mark.guid, mark.title, url, dateAdded / 1000 AS addedAt
  FROM moz_bookmarks AS mark LEFT JOIN moz_places AS place ON place.id = fk WHERE type IN (1, 2) ORDER BY position`
// Embedded pages, downloads and frames are not visits.
const HISTORY = `SELECT url, title, json_group_array(visit_date / 1000) AS times
  FROM moz_places AS place JOIN moz_historyvisits ON place_id = place.id
  WHERE NOT hidden AND visit_type NOT IN (4, 7, 8) GROUP BY place.id`

type CookieRow = Record<'host' | 'path' | 'name' | 'value' | 'originAttributes', string> &
  Record<'isSecure' | 'isHttpOnly' | 'sameSite' | 'expiry', number>
type BookmarkRow = Record<'id' | 'parent' | 'addedAt', number> & {
  guid: string
  title: string | null
  url: string | null
}

const sessionCookie = z.object({
  host: z.string(),
  path: z.string().default('/'),
  name: z.string().default(''),
  value: z.string().default(''),
  secure: z.boolean().default(false),
  httponly: z.boolean().default(false),
  sameSite: z.number().default(0),
  originAttributes: z.record(z.string(), z.unknown()).default({}),
})
const session = z.object({ cookies: z.array(sessionCookie).default([]) })
/** A login that has been deleted keeps an entry with none of these. */
const savedLogin = z.object({ hostname: z.string(), encryptedUsername: z.string(), encryptedPassword: z.string() })

/** `isSetApart` is true for a cookie of a container, or of one site inside another. */
function sealed(
  cookie: Omit<Cookie, 'sameSite'>,
  sameSite: number,
  value: string,
  isSetApart: boolean,
): Sealed<Cookie> {
  const obstacle = isSetApart ? 'partitioned' : undefined
  return { ...cookie, sameSite: SAME_SITE[sameSite] ?? 'unspecified', obstacle, open: async () => value }
}

function storedCookies(database: Database): Sealed<Cookie>[] {
  return rowsOf<CookieRow>(database, COOKIES).map(({ host, path, name, expiry, ...row }) => {
    const expires = expiry > LATEST_SECOND ? expiry / 1000 : expiry
    const cookie = { host, path, name, expires, secure: Boolean(row.isSecure), httpOnly: Boolean(row.isHttpOnly) }
    return sealed(cookie, row.sameSite, row.value, row.originAttributes !== '')
  })
}

function sessionCookies(packed: Buffer): Sealed<Cookie>[] {
  const { cookies } = session.parse(JSON.parse(String(unpackMozLz4(packed))))
  return cookies.map(({ httponly, sameSite, value, originAttributes, ...cookie }) =>
    sealed({ ...cookie, httpOnly: httponly }, sameSite, value, Object.values(originAttributes).some(Boolean)),
  )
}

function bookmarkTree(database: Database): BookmarkNode[] {
  const rows = rowsOf<BookmarkRow>(database, BOOKMARKS)
  const inside = Map.groupBy(rows, ({ parent }) => parent)
  const nodeOf = ({ id, title, url, addedAt }: BookmarkRow): BookmarkNode =>
    url === null
      ? { title: title ?? '', children: (inside.get(id) ?? []).map(nodeOf) }
      : { title: title ?? '', url, addedAt }
  return Object.entries(ROOTS).flatMap(([guid, title]) =>
    rows.filter((row) => row.guid === guid).map((root) => nodeOf({ ...root, title })),
  )
}

export function firefoxReader(folder: string, files: ProfileFiles, primaryPassword = ''): ProfileReader {
  const places = join(folder, 'places.sqlite')
  const readKeys = (): Promise<Buffer[] | null | undefined> =>
    files.query(join(folder, 'key4.db'), (database) => loginKeys(database, primaryPassword))

  function loginsIn(bytes: Buffer, keys: Buffer[] | null | undefined): Sealed<Login>[] {
    const { version, logins } = JSON.parse(String(bytes)) as { version: number; logins: { deleted?: boolean }[] }
    if (version > KNOWN_LOGINS_FORMAT) throw files.newer('logins.json')
    return logins
      .filter(({ deleted }) => !deleted)
      .map((entry) => {
        const { hostname, encryptedUsername, encryptedPassword } = savedLogin.parse(entry)
        const [username, password] = [encryptedUsername, encryptedPassword].map((field) =>
          openLoginField(field, keys ?? []),
        )
        async function open(): Promise<string | undefined> {
          if (keys === null) throw new Unreadable('That is not Firefox’s primary password.')
          return username === undefined ? undefined : password
        }
        return { url: hostname, username: username ?? '', open }
      })
  }

  return {
    async cookies() {
      const stored = (await files.query(join(folder, 'cookies.sqlite'), storedCookies)) ?? []
      for (const file of SESSION_FILES) {
        const cookies = await files.parse(join(folder, file), sessionCookies)
        if (cookies) return [...stored, ...cookies]
      }
      return stored
    },
    async logins() {
      const path = join(folder, 'logins.json')
      if (!(await files.parse(path, () => true))) return []
      const keys = await readKeys()
      return (await files.parse(path, (bytes) => loginsIn(bytes, keys))) ?? []
    },
    needsPassword: async () => (await readKeys()) === null,
    bookmarks: async () => (await files.query(places, bookmarkTree)) ?? [],
    history: async () => (await files.query(places, (database) => pagesOf(database, HISTORY))) ?? [],
  }
}
