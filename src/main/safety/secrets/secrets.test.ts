import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Secrets } from './secrets.ts'

const [OWN, OTHER] = ['https://www.shop.example/in', 'https://news.example/']

function withTyped(password) {
  const secrets = new Secrets()
  secrets.add(password, 'https://login.shop.example/')
  return secrets
}

test.each([
  ['Your password is admin.', 'Your password is ••••.'],
  ['You sent user=admin&password=admin', 'You sent user=admin&password=••••'],
  ['"admin" is too weak a password', '"••••" is too weak a password'],
  [
    ['Password', null, 'admin'],
    ['Password', null, '••••'],
  ],
])('a common word is hidden where its own site calls it the password: %s', (text, shown) => {
  expect(withTyped('admin').hideInResult(text, OWN)).toEqual(shown)
  if (!String(text).includes('=')) expect(withTyped('admin').hideInResult(text, OTHER)).toBe(text)
})

test.each([
  'badminton',
  'Saved /home/ada/admin-users.csv',
  'https://www.shop.example/admin/password_change/?q=admin',
  'Mail admin@shop.example about your password',
  'Welcome, admin. Change password',
  'Django site admin',
])('and is left alone in %s', (text) => expect(withTyped('admin').hideInResult(text, OWN)).toBe(text))

test('a rarer password is hidden as a word on its own site, and a strong one anywhere', () => {
  const text = 'Got hunter2 in hunter2-notes.txt'
  expect([OWN, OTHER].map((url) => withTyped('hunter2').hideInResult(text, url))).toEqual([
    'Got •••• in hunter2-notes.txt',
    text,
  ])
  const strong = withTyped('correct-horse-42')
  expect(strong.hideInResult(['/x/correct-horse-42y', 'Got correct-ho…'], OTHER)).toEqual(['/x/••••y', 'Got ••••…'])
})

test('what holds no secret is given back as the same object', () =>
  fc.assert(
    fc.property(fc.array(fc.lorem()), (parts) => {
      const result = { items: [{ kind: 'lines', lines: [{ parts }] }] }
      expect(withTyped('in').hideInResult(result, OWN)).toBe(result)
    }),
    { seed: 7 },
  ))

test('each masked address stands for its own, and for no other place', () =>
  fc.assert(
    fc.property(fc.uniqueArray(fc.stringMatching(/^[a-z\d][\w.-]{11,30}$/), { minLength: 1 }), (keys) => {
      const secrets = new Secrets()
      const urls = keys.map((key) => `https://files.example/get?signature=${key}&v=1`)
      const shown = secrets.hideInResult(urls, OTHER)
      expect(keys.filter((key) => shown.join().includes(key))).toEqual([])
      expect(secrets.hide(shown)).toBe(shown)
      expect(shown.map((url) => secrets.restoreAddress(new URL(url).href))).toEqual(urls)
      for (const [from, to] of [
        ['files.example', 'other.example'],
        ['/get', '/post'],
        ['https:', 'http:'],
      ])
        expect(secrets.restoreAddress(shown[0]!.replace(from!, to!))).toBeUndefined()
    }),
    { seed: 8 },
  ))

test("a card's fact is hidden by its name or its value", () => {
  const facts = [
    ['_pass', 'anything'],
    ['Field', '4242 4242 4242 4242'],
    ['Note', 'hunter2'],
    ['User', 'ada'],
  ].map(([label, value]) => ({ label: label!, value: value! }))
  const card = withTyped('hunter2').hideOnCard({ kind: 'approval', title: 'Sign in', risk: 'submit', site: '', facts })
  expect(card).toMatchObject({ facts: ['(hidden)', '•••• 4242', '••••', 'ada'].map((value) => ({ value })) })
})

test.each(['a', '=', '?a=', '&a=b', '1', '4242 ', 'admin ', '@:', '://a:', '%3D?a=', '?a=%3D', '?token=aaaaaaaa1'])(
  'a very long run of "%s" is read to its end',
  (piece) => {
    const text = `${piece.repeat(300_000 / piece.length)} https://a.test/?api_key=abc`
    expect(withTyped('admin').hideInResult(text, OWN).endsWith('?api_key=••••')).toBe(true)
  },
)
