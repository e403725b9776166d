// The window's tests use profiles that real browsers made. These cover the systems and the faults that they cannot.
import { createCipheriv, createHash, pbkdf2Sync } from 'node:crypto'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import type { Choice } from '../../../shared/browser/moving-in.ts'
import { openDatabase } from '../../store/database.ts'
import { HistoryStore } from '../../store/library/history-store.ts'
import { MIGRATIONS } from '../../upgrades/migrations.ts'
import { gather } from './gather.ts'
import { chromiumReader } from './readers/chromium.ts'
import { findProfiles } from './readers/find-profiles.ts'
import type { Keychain } from './readers/keychain.ts'
import { unpackMozLz4 } from './readers/mozlz4.ts'
import { openProfile } from './readers/open-profile.ts'
import { ProfileFiles } from './readers/profile-files.ts'
import type { ProfileReader } from './readers/reader.ts'
import { survey } from './survey.ts'

// Electron has this, and Node 20 does not.
Map.groupBy ??= <Key, Item>(items: Iterable<Item>, keyOf: (item: Item, index: number) => Key) => {
  const groups = new Map<Key, Item[]>()
  for (const [index, item] of [...items].entries()) {
    const key = keyOf(item, index)
    groups.set(key, [...(groups.get(key) ?? []), item])
  }
  return groups
}

const top = mkdtempSync(join(tmpdir(), 'errand-moving-'))
afterAll(() => rmSync(top, { recursive: true }))
const freshFolder = (): string => mkdtempSync(join(top, 'home-'))

function write(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
}

const WINDOWS_KEY = Buffer.alloc(32, 7)
const keychain: Keychain = {
  secret: async () => 'secret',
  unprotect: async (bytes) => (String(bytes) === 'protected' ? WINDOWS_KEY : Buffer.alloc(32)),
}
const signIns = (...sites: string[]): Choice => ({ sites, also: [] })

function cbc(scheme: string, secret: string, rounds: number) {
  return (plain: Buffer): Buffer => {
    const cipher = createCipheriv('aes-128-cbc', pbkdf2Sync(secret, 'saltysalt', rounds, 16, 'sha1'), ' '.repeat(16))
    return Buffer.concat([Buffer.from(scheme), cipher.update(plain), cipher.final()])
  }
}

function gcm(scheme: string) {
  return (plain: Buffer): Buffer => {
    const nonce = Buffer.alloc(12, 1)
    const cipher = createCipheriv('aes-256-gcm', WINDOWS_KEY, nonce)
    return Buffer.concat([Buffer.from(scheme), nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()])
  }
}

/** A profile whose cookie database is still open and locked, as in a running browser. */
function chromiumProfile(platform: NodeJS.Platform, seal = cbc('v10', 'peanuts', 1)) {
  const folder = join(freshFolder(), 'Default')
  const key = Buffer.from('DPAPIprotected').toString('base64')
  write(join(folder, '../Local State'), JSON.stringify({ os_crypt: { encrypted_key: key } }))
  mkdirSync(folder)
  const database = new Sqlite(join(folder, 'Cookies')).exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
    CREATE TABLE meta (key, value); INSERT INTO meta VALUES ('version', 24), ('last_compatible_version', 24);
    CREATE TABLE cookies (host_key, encrypted_value, top_frame_site_key, has_expires, path DEFAULT '/', name DEFAULT 'id',
      value DEFAULT '', is_secure DEFAULT 1, is_httponly DEFAULT 1, samesite DEFAULT 2, expires_utc DEFAULT 1)`)
  function add(host: string, { partition = '', hasExpired = false, sealWith = seal } = {}): void {
    const plain = Buffer.concat([createHash('sha256').update(host).digest(), Buffer.from('ada')])
    database
      .prepare('INSERT INTO cookies (host_key, encrypted_value, top_frame_site_key, has_expires) VALUES (?, ?, ?, ?)')
      .run(host, sealWith(plain), partition, Number(hasExpired))
  }
  const reader = chromiumReader(folder, new ProfileFiles('Chrome', top), keychain, platform)
  return { folder, database, add, reader }
}

test.each([
  ['linux', cbc('v10', 'peanuts', 1)],
  ['linux', cbc('v11', 'secret', 1)],
  ['darwin', cbc('v10', 'secret', 1003)],
  ['win32', gcm('v10')],
] as const)('a cookie on %s keeps its reach, and the locked profile gains no file', async (platform, seal) => {
  const { add, reader, folder } = chromiumProfile(platform, seal)
  for (const host of ['.a.com', 'www.a.com', 'b.com']) add(host)
  const files = readdirSync(folder)
  const same = { name: 'id', value: 'ada', path: '/', secure: true, httpOnly: true, sameSite: 'strict' }
  expect((await gather(reader, signIns('a.com'))).signIns).toEqual([
    {
      site: 'a.com',
      cookies: [
        { url: 'https://a.com', domain: '.a.com', ...same },
        { url: 'https://www.a.com', ...same },
      ],
    },
  ])
  expect(readdirSync(folder)).toEqual(files)
})

test('what cannot be brought is named before the import, and counted after it', async () => {
  const { add, reader } = chromiumProfile('win32', gcm('v10'))
  for (const host of ['a.com', '.google.co.uk']) add(host)
  for (const host of ['a.com', 'tracker.com']) add(host, { partition: 'https://news.com' })
  add('bound.com', { sealWith: gcm('v20') })
  add('old.com', { hasExpired: true })
  expect((await survey(reader)).sites).toEqual([
    { site: 'a.com' },
    { site: 'bound.com', obstacle: 'bound' },
    { site: 'google.co.uk', obstacle: 'google' },
  ])
  const gathered = await gather(reader, signIns('a.com', 'bound.com', 'google.co.uk', 'old.com'))
  expect(gathered.signIns.map(({ site }) => site)).toEqual(['a.com'])
  expect(gathered.leftOut.signIns).toEqual({ partitioned: 1, bound: 1, google: 1 })
})

test('a wrong key, a newer format and a damaged file each name their cause', async () => {
  const { add, reader, database, folder } = chromiumProfile('linux', cbc('v11', 'another secret', 1))
  const failure = () => expect(gather(reader, signIns('a.com'))).rejects
  add('a.com')
  await failure().toThrow('key does not fit')
  database.exec('UPDATE meta SET value = 99')
  await failure().toThrow('from a version of Chrome that Errand does not know')
  database.exec('UPDATE meta SET value = 24; ALTER TABLE cookies DROP COLUMN samesite').close()
  await failure().toThrow('from a version of Chrome that Errand does not know')
  write(join(folder, 'Cookies'), readFileSync(join(folder, 'Cookies')).subarray(0, 5000))
  await failure().toThrow('“Cookies” is damaged')
  write(join(folder, 'Bookmarks'), '{"version": 1, "roots": {"other": {"na')
  expect((await survey(reader)).found).toMatchObject({
    bookmarks: { problem: 'Chrome’s file “Bookmarks” is damaged.' },
    history: { count: 0, problem: undefined },
  })
})

test('a file that is written to all the time is said to be in use', async () => {
  const { folder, reader } = chromiumProfile('linux')
  let time = 0
  let next = setImmediate(function keepWriting() {
    utimesSync(join(folder, 'Cookies'), 1, ++time)
    next = setImmediate(keepWriting)
  })
  await expect(reader.cookies().finally(() => clearImmediate(next))).rejects.toThrow('is in use. Quit Chrome')
})

test.each([
  ['linux', '.config/google-chrome', 'snap/firefox/common/.mozilla/firefox/x1.work'],
  ['darwin', 'Library/Application Support/Google/Chrome', 'Library/Application Support/Firefox/Profiles/x1.work'],
  ['win32', 'AppData/Local/Google/Chrome/User Data', 'AppData/Roaming/Mozilla/Firefox/Profiles/x1.work'],
] as const)('profiles on %s are listed by name, the last used first', async (platform, chrome, firefox) => {
  const home = freshFolder()
  const used = [`${chrome}/Default/History`, `${firefox}/places.sqlite`, `${chrome}/Profile 2/History`]
  for (const [index, file] of [...used, `${chrome}/System Profile/History`].entries()) {
    write(join(home, file), '')
    utimesSync(join(home, file), 1, index + 1)
  }
  write(join(home, chrome, 'Local State'), '{"profile": {"info_cache": {"Profile 2": {"name": "Ada"}}}}')
  expect((await findProfiles({ platform, home, env: {} })).map(({ browser, name }) => `${browser} ${name}`)).toEqual([
    'Chrome Ada',
    'Firefox work',
    'Chrome Default',
    ...(platform === 'darwin' ? ['Safari Personal'] : []),
  ])
})

/** Python's plistlib wrote this, with one page in the bar. */
const SAFARI_BOOKMARKS =
  'YnBsaXN0MDDRAQJYQ2hpbGRyZW6iAwbRBAVVVGl0bGVXSGlzdG9yedIBBAcPoQjSCQoLDl1VUklEaWN0aW9uYXJ5WVVSTFN0cmluZ9EMDVV0aXRsZWQAQwBhAGYA6V8QD2h0dHBzOi8vYS50ZXN0L1xCb29rbWFya3NCYXIICxQXGiAoLS80QkxPVV5wAAAAAAAAAQEAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAH0='

function safariCookies(texts: string[]): Buffer {
  const head = Buffer.alloc(56)
  let size = head.length
  for (const [index, text] of texts.entries()) {
    head.writeUInt32LE(size, 16 + 4 * index)
    size += text.length + 1
  }
  head.writeUInt32LE(size)
  head.writeUInt32LE(5, 8)
  head.writeDoubleLE(4e9, 40)
  const start = Buffer.from('636f6f6b000000010000000000000100010000001000000000000000', 'hex')
  start.writeUInt32BE(16 + size, 8)
  return Buffer.concat([start, head, Buffer.from(`${texts.join('\0')}\0`)])
}

test('Safari gives all but its passwords, and no cookie from a file that is cut short', async () => {
  const home = freshFolder()
  const cookieFile = join(home, 'Library/Containers/com.apple.Safari/Data/Library/Cookies/Cookies.binarycookies')
  const cookies = safariCookies(['.a.test', 'id', '/', 'ada'])
  write(cookieFile, cookies)
  write(join(home, 'Library/Safari/Bookmarks.plist'), Buffer.from(SAFARI_BOOKMARKS, 'base64'))
  new Sqlite(join(home, 'Library/Safari/History.db'))
    .exec(
      `CREATE TABLE history_items (id, url); INSERT INTO history_items VALUES (1, 'https://a.test/');
       CREATE TABLE history_visits (history_item, visit_time, title, load_successful, redirect_destination);
       INSERT INTO history_visits VALUES (1, 2.5, 'New', 1, NULL), (1, 1, 'Old', 1, NULL)`,
    )
    .close()
  const reader = openProfile((await findProfiles({ platform: 'darwin', home, env: {} }))[0]!, top)
  expect(await gather(reader, { sites: ['a.test'], also: ['bookmarks', 'history'] })).toMatchObject({
    signIns: [
      { cookies: [{ domain: '.a.test', value: 'ada', secure: true, httpOnly: true, expirationDate: 4_978_307_200 }] },
    ],
    bookmarks: [{ children: [] }, { title: 'Favorites', children: [{ title: 'Café', url: 'https://a.test/' }] }],
    history: [{ title: 'New', times: [978_307_201_000, 978_307_202_500] }],
  })
  expect((await survey(reader)).found.passwords.problem).toContain('Export them')
  for (let length = 0; length < cookies.length; length += 3) {
    write(cookieFile, cookies.subarray(0, length))
    await expect(reader.cookies()).rejects.toThrow('is damaged')
  }
})

test('a packed session unpacks, and any other bytes give its stated size or an error', () => {
  const packed = (size: number, block: Iterable<number>) =>
    Buffer.from([...Buffer.from('mozLz40\0'), size, 0, 0, 0, ...block])
  expect(String(unpackMozLz4(packed(23, [0x2f, 97, 98, 2, 0, 1, 0x10, 33])))).toBe(`${'ab'.repeat(11)}!`)
  const isSound = (size: number, block: Uint8Array): boolean => {
    try {
      return unpackMozLz4(packed(size, block)).length === size
    } catch (error) {
      return error instanceof Error
    }
  }
  fc.assert(fc.property(fc.nat(255), fc.uint8Array(), isSound), { seed: 3, numRuns: 500 })
})

test('any history comes once, without secrets, beside what is there, and can be searched', async () => {
  const page = fc.record({
    url: fc
      .tuple(fc.nat(70), fc.constantFrom('', '?access_token=a1b2c3d4e5f6a7b8c9d0'))
      .map(([n, query]) => `https://ada:pw@a.test/${n}${query}`),
    title: fc.string({ unit: 'binary' }),
    times: fc.array(fc.constantFrom(1e12, 1e12 + 1, 1.5e12), { minLength: 1, maxLength: 3 }),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(page, { maxLength: 150, size: 'max' }), async (pages) => {
      const reader = { history: async () => pages } as ProfileReader
      const { database } = openDatabase(':memory:', MIGRATIONS)
      const store = new HistoryStore(database)
      store.visit('https://a.test/1', 'Mine', 1e12)
      const { history } = await gather(reader, { sites: [], also: ['history'] })
      await store.merge(history, { added: 0, known: 0 })
      const visits = () => database.prepare('SELECT * FROM history_visits').all()
      const [once, again] = [visits(), { added: 0, known: 0 }]
      await store.merge(history, again)
      expect([visits(), again.added]).toEqual([once, 0])
      const expected = new Set(['https://a.test/1', ...pages.map(({ url }) => url.replace(/ada:pw@|\?.*/g, ''))])
      expect(new Set(store.best('a.test', 200).map(({ url }) => url))).toEqual(expected)
    }),
    { seed: 4, numRuns: 15 },
  )
})
