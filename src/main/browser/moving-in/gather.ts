import type { CookiesSetDetails } from 'electron'
import type { Login } from '../../../shared/browser/login.ts'
import type { Belonging, Choice, Obstacle, Tally } from '../../../shared/browser/moving-in.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import type { BookmarkNode } from '../../store/library/bookmark-store.ts'
import { standingOf, type VisitedPage } from '../../store/library/history-store.ts'
import { DEEPEST_FOLDER, LONGEST_TITLE, storableUrl, storableVisit } from '../library/storable.ts'
import { cookiesBySite, detailsOf } from './cookie-sites.ts'
import type { ProfileReader, Sealed } from './readers/reader.ts'

const MOST_VISITS_A_PAGE = 1000

type LeftOut = Tally['leftOut']

/** What the user chose, decrypted and fit to store. */
export interface Gathered {
  signIns: { site: string; cookies: CookiesSetDetails[] }[]
  passwords: Login[]
  bookmarks: BookmarkNode[]
  /** The least used first, which is the order that the index takes quickest. */
  history: VisitedPage[]
  leftOut: Record<Belonging, LeftOut>
}

export function leaveOut(leftOut: LeftOut, obstacle: Obstacle, amount = 1): [] {
  if (amount > 0) leftOut[obstacle] = (leftOut[obstacle] ?? 0) + amount
  return []
}

const isPast = (time = 0): boolean => time > 0 && time <= Date.now()

/** A browser drops the odd value that it cannot decrypt. If there is no other kind, the key is the wrong one. */
async function openAll<Item>(items: Sealed<Item>[], leftOut: LeftOut): Promise<Map<Item, string>> {
  const opened = new Map<Item, string>()
  for (const item of items) {
    const secret = item.obstacle ? undefined : await item.open()
    if (secret === undefined) leaveOut(leftOut, item.obstacle ?? 'undecipherable')
    else opened.set(item, secret)
  }
  if (opened.size === 0 && leftOut.undecipherable)
    throw new Error(
      'The other browser’s key does not fit what it has saved. Its profile may come from another computer.',
    )
  return opened
}

async function signIns(reader: ProfileReader, sites: string[], leftOut: LeftOut): Promise<Gathered['signIns']> {
  const wanted = new Set(sites)
  const chosen = [...cookiesBySite(await reader.cookies())].filter(([site]) => wanted.has(site))
  const values = await openAll(
    chosen.flatMap(([, cookies]) => cookies),
    leftOut,
  )
  return chosen
    .map(([site, cookies]) => ({
      site,
      cookies: cookies.filter((cookie) => values.has(cookie)).map((cookie) => detailsOf(cookie, values.get(cookie)!)),
    }))
    .filter(({ cookies }) => cookies.length > 0)
}

async function passwords(reader: ProfileReader, leftOut: LeftOut): Promise<Gathered['passwords']> {
  const logins = (await reader.logins()).flatMap((login) =>
    storableUrl(login.url) ? login : leaveOut(leftOut, 'notWeb'),
  )
  return Promise.all(
    [...(await openAll(logins, leftOut))].map(async ([login, password]) => ({
      origin: new URL(login.url).origin,
      username: login.username.trim(),
      password,
      note: await login.openNote?.(),
    })),
  )
}

/** What is in a folder that lies too deep moves up. */
function bookmarks(nodes: BookmarkNode[], leftOut: LeftOut, depth = 1): BookmarkNode[] {
  return nodes.flatMap((node): BookmarkNode | BookmarkNode[] => {
    const title = clip(squash(node.title), LONGEST_TITLE)
    if ('children' in node) {
      const children = bookmarks(node.children, leftOut, depth + 1)
      return depth > DEEPEST_FOLDER ? children : { title: title || 'Untitled folder', children }
    }
    const url = storableUrl(node.url)
    return url ? { title, url, addedAt: isPast(node.addedAt) ? node.addedAt : undefined } : leaveOut(leftOut, 'notWeb')
  })
}

function history(pages: VisitedPage[], leftOut: LeftOut): VisitedPage[] {
  const kept = pages.flatMap((page) => {
    const [visit, times] = [storableVisit(page), page.times.filter(isPast)]
    return visit && times.length > 0 ? { ...visit, times } : leaveOut(leftOut, visit ? 'invalid' : 'notWeb')
  })
  // Addresses that differed only in a secret are now the same.
  return [...Map.groupBy(kept, ({ url }) => url).values()]
    .map((same) => {
      const times = same
        .flatMap((page) => page.times)
        .toSorted((a, b) => a - b)
        .slice(-MOST_VISITS_A_PAGE)
      return { page: { ...same.at(-1)!, times }, standing: standingOf(times) }
    })
    .toSorted((a, b) => a.standing - b.standing)
    .map(({ page }) => page)
}

/** Reads all that was chosen, or throws. Nothing is stored until this has ended. */
export async function gather(reader: ProfileReader, { sites, also }: Choice): Promise<Gathered> {
  const leftOut = { signIns: {}, passwords: {}, bookmarks: {}, history: {} }
  return {
    signIns: sites.length > 0 ? await signIns(reader, sites, leftOut.signIns) : [],
    passwords: also.includes('passwords') ? await passwords(reader, leftOut.passwords) : [],
    bookmarks: also.includes('bookmarks') ? bookmarks(await reader.bookmarks(), leftOut.bookmarks) : [],
    history: also.includes('history') ? history(await reader.history(), leftOut.history) : [],
    leftOut,
  }
}
