import fc from 'fast-check'
import { expect, test } from 'vitest'
import { withoutPasswordsInUrls } from './url-secrets.ts'

test('a typed password is hidden in an address, however it is encoded', () =>
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: 'grapheme' }), (password) => {
      for (const query of [new URLSearchParams({ k: password }).toString(), `k=${encodeURIComponent(password)}`])
        expect(withoutPasswordsInUrls(`url: http://a.test/?${query}`, [password])).toBe('url: http://a.test/?k=••••')
    }),
    { seed: 2 },
  ))

test.each([
  ['http://a.test/?user=ada&password=unknown&page=2', 'http://a.test/?user=ada&password=••••&page=2'],
  ['http://ada:unknown@a.test/', 'http://ada:••••@a.test/'],
  ['http://a.test/?k=adm…', 'http://a.test/?k=••••'],
  ['The admin is at http://a.test/admin?bypass=1', 'The admin is at http://a.test/admin?bypass=1'],
])('%s', (text, shown) => expect(withoutPasswordsInUrls(text, ['admin'])).toBe(shown))
