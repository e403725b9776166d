import { basename } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { clip, squash } from '../../../shared/text/strings.ts'
import type { BookmarkNode } from '../../store/library/bookmark-store.ts'
import { readTextFile } from '../../store/user-files.ts'
import { DEEPEST_FOLDER, LONGEST_TITLE, storableUrl } from './storable.ts'

/** Exports carry their icons, which makes them large. */
const LARGEST_BYTES = 100_000_000
const CHARACTERS_AT_ONCE = 100_000
const LATEST_SECOND = 1e10

interface Contents {
  nodes: BookmarkNode[]
  /** How many entries are not web pages: bookmarklets, saved queries, local files. */
  others: number
}

/** Reads the Netscape format that every browser exports: `<H3>` names a folder, and the `<DL>` after it holds its entries. */
export async function readBookmarkFile(path: string): Promise<Contents> {
  const [html, { Parser }] = await Promise.all([readTextFile(path, LARGEST_BYTES), import('htmlparser2')])
  const name = basename(path)
  if (!html.trim()) throw new Error(`${name} is empty.`)
  if (!/<!DOCTYPE\s+NETSCAPE-Bookmark-file/i.test(html.slice(0, 2000)))
    throw new Error(`${name} is not a bookmarks file. In the other browser, export your bookmarks as HTML.`)

  const contents: Contents = { nodes: [], others: 0 }
  // Safari puts its outermost folders in no list at all.
  const lists = [contents.nodes]
  let heading: string | undefined
  let attributes: Record<string, string> = {}
  let text: string | undefined
  let hasList = false
  const cutShort = new Error(`${name} is incomplete: it ends before its last folder does. Export it again.`)

  function addLink(title: string): void {
    const url = storableUrl(attributes.href ?? '')
    const seconds = Number(attributes.add_date)
    const addedAt = seconds > 0 && seconds < LATEST_SECOND ? Math.round(seconds * 1000) : undefined
    if (url) lists.at(-1)!.push({ title, url, addedAt, icon: attributes.icon })
    else contents.others++
  }

  function openList(): void {
    if (lists.length > DEEPEST_FOLDER) throw new Error(`${name} has folders more than ${DEEPEST_FOLDER} deep.`)
    const children = heading === undefined ? lists.at(-1)! : []
    if (heading !== undefined) lists.at(-1)!.push({ title: heading || 'Untitled folder', children })
    lists.push(children)
    hasList = true
  }

  const parser = new Parser({
    onopentag(tag, given) {
      if (tag === 'a' || tag === 'h3') [text, attributes] = ['', given]
      if (tag === 'dl') openList()
      if (tag === 'dl' || tag === 'a') heading = undefined
    },
    ontext(piece) {
      if (text !== undefined) text += piece
    },
    onclosetag(tag, isImplied) {
      if ((tag === 'dl' || tag === 'html') && isImplied) throw cutShort
      if (tag === 'dl') lists.pop()
      if (tag !== 'a' && tag !== 'h3') return
      const title = clip(squash(text), LONGEST_TITLE)
      text = undefined
      if (tag === 'h3') heading = title
      else addLink(title)
    },
  })
  for (let start = 0; start < html.length; start += CHARACTERS_AT_ONCE) {
    parser.write(html.slice(start, start + CHARACTERS_AT_ONCE))
    await nextTurn()
  }
  parser.end()
  if (!hasList) throw cutShort
  return contents
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;')
}

function listLines(nodes: BookmarkNode[]): string[] {
  const entries = nodes.flatMap((node) =>
    'children' in node
      ? [`<DT><H3>${escaped(node.title)}</H3>`, ...listLines(node.children)]
      : `<DT><A HREF="${escaped(node.url)}" ADD_DATE="${Math.floor((node.addedAt ?? 0) / 1000)}">${escaped(node.title)}</A>`,
  )
  return ['<DL><p>', ...entries.map((line) => `    ${line}`), '</DL><p>']
}

export function bookmarkFileOf(nodes: BookmarkNode[]): string {
  return [
    '<!DOCTYPE NETSCAPE-Bookmark-file-1>',
    '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">',
    '<TITLE>Bookmarks</TITLE>',
    '<H1>Bookmarks</H1>',
    ...listLines(nodes),
    '',
  ].join('\n')
}
