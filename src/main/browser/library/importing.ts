import { basename } from 'node:path'
import type { ImportReport } from '../../../shared/browser/library.ts'
import type { BookmarkNode, BookmarkStore } from '../../store/library/bookmark-store.ts'
import type { IconStore } from '../../store/library/icon-store.ts'
import { readBookmarkFile } from './bookmark-file.ts'

export function refuseArchive(path: string): void {
  if (/\.zip$/i.test(path)) throw new Error(`${basename(path)} is an archive. Unpack it, and choose the file inside.`)
}

export function alreadyHere(amount: number): string[] {
  return amount > 0 ? [`${amount} ${amount === 1 ? 'was' : 'were'} already here.`] : []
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
