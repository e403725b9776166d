import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { squash } from '../../../shared/text/strings.ts'
import { BookmarkStore, type BookmarkNode } from '../../store/library/bookmark-store.ts'
import { openDatabase } from '../../store/database.ts'
import { MIGRATIONS } from '../../upgrades/migrations.ts'
import { IconStore } from '../../store/library/icon-store.ts'
import { bookmarkFileOf } from './bookmark-file.ts'
import { importBookmarks } from './importing.ts'

const folder = mkdtempSync(join(tmpdir(), 'errand-import-'))
afterAll(() => rmSync(folder, { recursive: true }))

function file(name: string, text: string): string {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

function stores() {
  const { database } = openDatabase(':memory:', MIGRATIONS)
  return { bookmarks: new BookmarkStore(database), icons: new IconStore(database) }
}

function outline(nodes: BookmarkNode[]): unknown[] {
  return nodes.map((node) =>
    'children' in node ? { [node.title]: outline(node.children) } : `${node.title} ${node.url}`,
  )
}

const START = '<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<TITLE>Bookmarks</TITLE>\n<H1>Bookmarks</H1>\n'
const EXPORTS = {
  Chrome: `${START}<DL><p>
    <DT><H3 ADD_DATE="1700000000" PERSONAL_TOOLBAR_FOLDER="true">Bar</H3>
    <DL><p>
      <DT><H3>Work</H3>
      <DL><p><DT><A HREF="https://a.test/?x=1&copy=2" ICON="data:image/png;base64,AAAA">R&amp;D</A></DL><p>
      <DT><A HREF="javascript:void(0)">Tool</A>
    </DL><p>
    <DT><A HREF="https://b.test/" ADD_DATE="1700000001">Café</A>
  </DL><p>`,
  Firefox: `${START}<DL><p>
    <DT><A HREF="place:sort=8&maxResults=10">Most Visited</A>
    <HR><DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bar</H3>
    <DD>About this folder
    <DL><p>
      <DT><H3>Work</H3>
      <DL><p><DT><A HREF="https://a.test/?x=1&amp;copy=2" TAGS="x">R&amp;D</A><DD>A note</DL><p>
    </DL><p>
    <DT><A HREF="https://b.test/">Caf&#233;</A>
  </DL>`,
  Safari: `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<HTML><Title>Bookmarks</Title><H1>Bookmarks</H1>
    <DT><H3 FOLDED>Bar</H3>
    <DL><p>
      <DT><H3 FOLDED>Work</H3>
      <DL><p><DT><A HREF="https://a.test/?x=1&amp;copy=2">R&amp;D</A></DL><p>
      <DT><A HREF="file:///notes.html">Notes</A>
    </DL><p>
    <DT><H3 FOLDED id="com.apple.ReadingList">Reading List</H3>
    <DL><p></DL><p>
    <DT><A HREF="https://b.test/">Café</A>
  </HTML>`,
}

test.each(Object.entries(EXPORTS))('bookmarks from %s keep their folders, and come only once', async (_, html) => {
  const into = stores()
  const path = file('bookmarks.html', html)
  expect(await importBookmarks(path, into)).toMatchObject({ added: 2, notes: [expect.stringContaining('1 left out')] })
  expect(outline(into.bookmarks.tree())).toEqual([
    { Bar: [{ Work: ['R&D https://a.test/?x=1&copy=2'] }] },
    'Café https://b.test/',
  ])
  into.bookmarks.save({ ...into.bookmarks.matching('r&d', 1)[0]!, folderId: null })
  expect((await importBookmarks(path, into)).added).toBe(0)
})

test.each(Object.entries(EXPORTS))('an export from %s that is cut anywhere imports nothing', async (_, html) => {
  const into = stores()
  for (let length = 40; length < html.lastIndexOf('</'); length += 7)
    await expect(importBookmarks(file('cut.html', html.slice(0, length)), into)).rejects.toThrow(
      'cut.html is incomplete',
    )
  expect(into.bookmarks.tree()).toEqual([])
})

test('any title comes back from an export as it went in', async () => {
  const titles = fc.sample(fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant('</A><DL>&amp;"')), {
    seed: 2,
    numRuns: 200,
  })
  const nodes = titles.map((title, index) => ({ title: squash(title), url: `https://a.test/${index}?a&lt=b` }))
  const into = stores()
  await importBookmarks(file('own.html', bookmarkFileOf([{ title: '<b>', children: nodes }])), into)
  expect(outline(into.bookmarks.tree())).toEqual(outline([{ title: '<b>', children: nodes }]))
})
