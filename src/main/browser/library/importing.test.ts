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
import { LoginStore } from '../../store/safety/login-store.ts'
import { bookmarkFileOf } from './bookmark-file.ts'
import { importBookmarks, importPasswords } from './importing.ts'

const folder = mkdtempSync(join(tmpdir(), 'errand-import-'))
afterAll(() => rmSync(folder, { recursive: true }))

function file(name: string, text: string): string {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

function stores() {
  const { database } = openDatabase(':memory:', MIGRATIONS)
  const encrypt = (text: string) => {
    if (text === 'refused') throw new Error('The keyring is locked.')
    return Buffer.from(text)
  }
  const signedIn: string[] = []
  return {
    database,
    signedIn,
    bookmarks: new BookmarkStore(database),
    icons: new IconStore(database),
    logins: new LoginStore(database, { isAvailable: true, encrypt, decrypt: String }),
    permissions: { noteSignIn: (site: string) => signedIn.push(site) },
  }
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

test.each([
  [
    'Chrome',
    'name,url,username,password,note\na,https://www.a.com/login,ada," p,""w",\n,android://key@com.app/,ada,x,\n',
  ],
  [
    'Firefox',
    '"url","username","password","httpRealm"\r\n"https://www.a.com","ada"," p,""w",\r\n"chrome://FirefoxAccounts","1","{}",',
  ],
  [
    'Safari',
    'Title,URL,Username,Password,Notes,OTPAuth\na (ada),https://www.a.com/,ada," p,""w","two\nlines",\nWi-Fi,,,x,,\n',
  ],
])('passwords from %s count as sign-ins, and never replace a saved one', async (_, csv) => {
  const into = stores()
  const path = file('passwords.csv', csv)
  expect(await importPasswords(path, into)).toMatchObject({
    added: 1,
    notes: ['1 left out: not for a website (row 3).'],
  })
  const [login] = into.logins.all()
  expect([login!.origin, into.logins.password(login!.id), into.signedIn]).toEqual([
    'https://www.a.com',
    ' p,"w',
    ['a.com'],
  ])
  expect((await importPasswords(path, into)).notes[0]).toBe('1 was already here.')
  into.logins.save('https://www.a.com', 'ada', 'newer')
  expect((await importPasswords(path, into)).notes[1]).toContain('another password is already saved')
  expect(into.logins.password(login!.id)).toBe('newer')
})

test.each([
  ['url,username,password\na.com,ada,one\nb.com,ada,"two', 'is damaged'],
  ['url,username,password\na.com,ada,one\nb.com,ada,t,wo', 'Row 3'],
  ['url,username,password\na.com,ada,one\nb.com,ada,refused', 'keyring'],
  ['url,username\na.com,ada', 'no “password” column'],
  ['', 'is empty'],
])('%j saves nothing', async (csv, cause) => {
  const into = stores()
  await expect(importPasswords(file('bad.csv', csv), into)).rejects.toThrow(cause)
  expect([into.logins.all(), into.signedIn]).toEqual([[], []])
})
