import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { openDatabase } from '../../store/database.ts'
import { LoginStore } from '../../store/safety/login-store.ts'
import { MIGRATIONS } from '../../upgrades/migrations.ts'
import { importPasswords } from './importing.ts'
import { passwordFileOf } from './password-file.ts'

const folder = mkdtempSync(join(tmpdir(), 'errand-passwords-'))
afterAll(() => rmSync(folder, { recursive: true }))

function file(name: string, text: string): string {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

function encrypt(text: string): Buffer {
  if (text === 'refused') throw new Error('The keyring is locked.')
  return Buffer.from(text)
}

function stores(path = ':memory:') {
  const logins = new LoginStore(openDatabase(path, MIGRATIONS).database, {
    isAvailable: true,
    encrypt,
    decrypt: String,
  })
  const signedIn: string[] = []
  const whole = () => logins.all().map(({ id }) => logins.read(id))
  return { logins, signedIn, whole, permissions: { noteSignIn: (site: string) => signedIn.push(site) } }
}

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
    notes: ['1 left out: not for a website (row 3).', expect.stringContaining('Copy what you need')],
  })
  const [login] = into.logins.all()
  expect([login!.origin, into.logins.password(login!.id), into.signedIn]).toEqual([
    'https://www.a.com',
    ' p,"w',
    ['a.com'],
  ])
  expect((await importPasswords(path, into)).notes[0]).toBe('1 was already here.')
  into.logins.save('https://www.a.com', 'ada', 'newer')
  expect((await importPasswords(path, into)).notes[1]).toContain('another password')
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

test.each([
  ['Title,URL,Username,Password,Notes,OTPAuth', 'Router,a.com,,pw,PIN 12,KEY', 'PIN 12'],
  ['url,username,password,totp,extra,name,grouping,fav', 'a.com,,pw,KEY,PIN 12,Router,Home,0', 'PIN 12'],
  [
    'name,notes,fields,login_uri,login_username,login_password,login_totp',
    'R,PIN 12,pet: Rex,a.com,,pw,KEY',
    'PIN 12\nfields: pet: Rex',
  ],
])('%s keeps notes, code secrets and a row with no user name', async (header, row, note) => {
  const into = stores()
  const path = file('full.csv', `${header}\n${row}`)
  expect((await importPasswords(path, into)).notes).toEqual([expect.stringContaining('delete it now')])
  await importPasswords(path, into)
  expect(into.whole()).toEqual([{ origin: 'https://a.com', username: '', password: 'pw', note, codeSecret: 'KEY' }])
})

test('a login that a released Errand saved opens, gains a note, and keeps it when its password changes', async () => {
  const path = join(folder, 'released.db')
  const { database } = openDatabase(path, MIGRATIONS.slice(0, 2))
  database.prepare('INSERT INTO logins VALUES (7, ?, ?, ?)').run('https://a.com', 'ada', encrypt('old'))
  database.close()
  const into = stores(path)
  expect(into.logins.read(7)).toEqual({ origin: 'https://a.com', username: 'ada', password: 'old' })
  await importPasswords(file('noted.csv', 'url,username,password,note\na.com,ada,old,PIN 12'), into)
  into.logins.save('https://a.com', 'ada', 'new')
  expect(into.whole()).toMatchObject([{ password: 'new', note: 'PIN 12' }])
})

test('any login comes back from an export as it went in', async () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme', minLength: 1 }), fc.constantFrom('=1+1', ' a;"b",\n', '-x'))
  const logins = fc
    .sample(fc.record({ password: text, note: text, codeSecret: text }), { seed: 3, numRuns: 200 })
    .map((secrets, at) => ({ origin: 'https://a.com', username: `@${at}`, ...secrets }))
  const into = stores()
  await importPasswords(file('own.csv', passwordFileOf(logins)), into)
  expect(into.whole()).toEqual(logins)
})
