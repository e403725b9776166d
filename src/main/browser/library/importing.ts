import { basename } from 'node:path'
import type { Database } from 'better-sqlite3'
import type { ImportReport } from '../../../shared/browser/library.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { BookmarkNode, BookmarkStore } from '../../store/library/bookmark-store.ts'
import type { IconStore } from '../../store/library/icon-store.ts'
import type { LoginStore } from '../../store/safety/login-store.ts'
import { readBookmarkFile } from './bookmark-file.ts'
import { readPasswordFile } from './password-file.ts'

interface LoginStores {
  database: Database
  logins: LoginStore
  permissions: { noteSignIn(site: string): void }
}

const ROWS_NAMED = 8

function refuseArchive(path: string): void {
  if (/\.zip$/i.test(path)) throw new Error(`${basename(path)} is an archive. Unpack it, and choose the file inside.`)
}

function alreadyHere(amount: number): string[] {
  return amount > 0 ? [`${amount} ${amount === 1 ? 'was' : 'were'} already here.`] : []
}

function leftOutNote(reason: string, lines: number[]): string {
  const rows = lines.slice(0, ROWS_NAMED).join(', ') + (lines.length > ROWS_NAMED ? '…' : '')
  return `${lines.length} left out: ${reason} (${lines.length === 1 ? 'row' : 'rows'} ${rows}).`
}

export async function importBookmarks(
  path: string,
  { bookmarks, icons }: { bookmarks: BookmarkStore; icons: IconStore },
): Promise<ImportReport> {
  refuseArchive(path)
  const { nodes, others } = await readBookmarkFile(path)
  const saveIcons = (node: BookmarkNode): void => {
    if ('children' in node) node.children.forEach(saveIcons)
    else if (node.icon && !icons.of(node.url)) icons.save(node.url, node.icon)
  }
  const { added, known } = bookmarks.atomically(() => {
    nodes.forEach(saveIcons)
    return bookmarks.merge(nodes)
  })
  const notes = others > 0 ? [`${others} left out: not a web page, such as a bookmarklet or a local file.`] : []
  return { file: basename(path), added, notes: [...alreadyHere(known), ...notes] }
}

/** A login that is already saved keeps its password, since an old export must not replace a newer one. */
export async function importPasswords(
  path: string,
  { database, logins, permissions }: LoginStores,
): Promise<ImportReport> {
  refuseArchive(path)
  const file = await readPasswordFile(path)
  const keyOf = ({ origin, username }: { origin: string; username: string }): string => `${origin} ${username}`
  const passwords = new Map(logins.all().map((login) => [keyOf(login), () => logins.password(login.id)]))
  const differing: number[] = []
  let added = 0
  database.transaction(() => {
    for (const login of file.logins) {
      const saved = passwords.get(keyOf(login))
      if (!saved) {
        logins.save(login.origin, login.username, login.password)
        passwords.set(keyOf(login), () => login.password)
        added++
      } else if (saved() !== login.password) differing.push(login.line)
    }
    for (const site of new Set(file.logins.map(({ origin }) => registrableDomain(origin)))) permissions.noteSignIn(site)
  })()
  if (differing.length > 0) file.leftOut.set('another password is already saved for that user', differing)
  const notes = [...file.leftOut].map(([reason, lines]) => leftOutNote(reason, lines))
  return {
    file: basename(path),
    added,
    notes: [...alreadyHere(file.logins.length - added - differing.length), ...notes],
  }
}
