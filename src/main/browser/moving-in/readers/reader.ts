import type { Obstacle } from '../../../../shared/browser/moving-in.ts'
import type { BookmarkNode } from '../../../store/library/bookmark-store.ts'
import type { VisitedPage } from '../../../store/library/history-store.ts'

export interface Cookie {
  /** A leading dot means that subdomains get it too. */
  host: string
  path: string
  name: string
  secure: boolean
  httpOnly: boolean
  sameSite: 'unspecified' | 'no_restriction' | 'lax' | 'strict'
  /** In seconds. A session cookie has none. */
  expires?: number
}

export interface Login {
  url: string
  username: string
  openNote?(): Promise<string | undefined>
}

/** A record whose secret is read only if the user chooses it, since that may make the keychain ask. */
export type Sealed<Item> = Item & {
  obstacle?: Obstacle
  /** Gives nothing if the key does not fit, and throws if there is no key to be had. */
  open(): Promise<string | undefined>
}

/** One profile of another browser. A method that cannot read all of its part throws, with a message for the user. */
export interface ProfileReader {
  cookies(): Promise<Sealed<Cookie>[]>
  logins(): Promise<Sealed<Login>[]>
  bookmarks(): Promise<BookmarkNode[]>
  history(): Promise<VisitedPage[]>
  needsPassword?(): Promise<boolean>
}
