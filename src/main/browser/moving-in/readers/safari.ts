import { join } from 'node:path'
import { parseBuffer } from 'bplist-parser'
import { z } from 'zod'
import type { BookmarkNode } from '../../../store/library/bookmark-store.ts'
import { safariCookieFiles, type ProfileSource } from './find-profiles.ts'
import { pagesOf, Unreadable, type ProfileFiles } from './profile-files.ts'
import type { Cookie, ProfileReader, Sealed } from './reader.ts'

/** Safari counts seconds from 2001. */
const EPOCH_SECONDS = 978_307_200
const [SECURE, HTTP_ONLY] = [1, 4]
const FOLDER_NAMES = new Map([
  ['BookmarksBar', 'Favorites'],
  ['BookmarksMenu', 'Bookmarks Menu'],
  ['com.apple.ReadingList', 'Reading List'],
])
// With max(), SQLite takes the title from the latest visit.
const HISTORY = `SELECT url, title, max(visit_time), json_group_array(round((visit_time + ${EPOCH_SECONDS}) * 1000)) AS times
  FROM history_items AS item JOIN history_visits ON history_item = item.id
  WHERE load_successful AND redirect_destination IS NULL GROUP BY item.id`

const bookmark = z.object({
  Title: z.string().default(''),
  URLString: z.string().optional(),
  URIDictionary: z.object({ title: z.string().optional() }).optional(),
  get Children() {
    return z.array(bookmark).optional()
  },
})

function nodeOf({ Title, URLString, URIDictionary, Children = [] }: z.infer<typeof bookmark>): BookmarkNode {
  if (URLString !== undefined) return { title: URIDictionary?.title ?? '', url: URLString }
  return { title: FOLDER_NAMES.get(Title) ?? Title, children: Children.map(nodeOf) }
}

/** A record has its size, its flags at 8, the places of its four texts from 16, and its expiry at 40. */
function cookieAt(page: Buffer, start: number): Sealed<Cookie> {
  const record = page.subarray(start, start + page.readUInt32LE(start))
  const [host = '', name = '', path = '', value = ''] = [16, 20, 24, 28].map((place) => {
    const from = record.readUInt32LE(place)
    const end = record.indexOf(0, from)
    if (end < 0) throw new Error('A text has no end.')
    return record.toString('utf8', from, end)
  })
  const flags = record.readUInt32LE(8)
  return {
    host,
    name,
    path,
    secure: Boolean(flags & SECURE),
    httpOnly: Boolean(flags & HTTP_ONLY),
    sameSite: 'unspecified',
    expires: record.readDoubleLE(40) + EPOCH_SECONDS,
    open: async () => value,
  }
}

/** The file lists the sizes of its pages, and each page the places of its records. */
function binaryCookies(bytes: Buffer): Sealed<Cookie>[] {
  if (bytes.toString('latin1', 0, 4) !== 'cook') throw new Error('This is not a cookie file.')
  const cookies: Sealed<Cookie>[] = []
  const pages = bytes.readUInt32BE(4)
  for (let index = 0, start = 8 + 4 * pages; index < pages; index++) {
    const page = bytes.subarray(start, (start += bytes.readUInt32BE(8 + 4 * index)))
    for (let record = 0; record < page.readUInt32LE(4); record++)
      cookies.push(cookieAt(page, page.readUInt32LE(8 + 4 * record)))
  }
  return cookies
}

/** Safari's profiles share their bookmarks. */
export function safariReader(source: ProfileSource & { family: 'safari' }, files: ProfileFiles): ProfileReader {
  const tree = (bytes: Buffer): BookmarkNode[] => (bookmark.parse(parseBuffer(bytes)[0]).Children ?? []).map(nodeOf)
  return {
    async cookies() {
      for (const file of safariCookieFiles(source)) {
        const cookies = await files.parse(file, binaryCookies)
        if (cookies) return cookies
      }
      return []
    },
    logins: () =>
      Promise.reject(
        new Unreadable('macOS keeps them to Safari. Export them there, and choose the file in Settings › Import.'),
      ),
    bookmarks: async () => (await files.parse(join(source.library, 'Safari/Bookmarks.plist'), tree)) ?? [],
    history: async () =>
      (await files.query(join(source.folder, 'History.db'), (database) => pagesOf(database, HISTORY))) ?? [],
  }
}
