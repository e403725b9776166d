import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addressToKeep, secretParametersIn } from './addresses.ts'
import { knownSecret } from './known.ts'
import { isSecretField } from './names.ts'
import { withSpansHidden } from './spans.ts'

const hidden = (text, known: string[] = []) => withSpansHidden(text, secretParametersIn(text, known.map(knownSecret)))
const KEY = '9f8e7d6c5b4a39281706'

test.each(
  `access_token id_token refreshToken api_key apikey client_secret signature sig X-Amz-Signature X-Amz-Credential token key
   code password _pass user[password] user%5Bpassword%5D new_password2 pwd SAMLResponse PHPSESSID`.split(/\s+/),
)('%s names a secret', (name) => expect(isSecretField(name, KEY)).toBe(true))

test.each([
  ['pageToken', KEY],
  ['id', KEY],
  ['state', KEY],
  ['bypass', KEY],
  ['boarding_pass', KEY],
  ['password_hint', 'flower'],
  ['token_type', 'Bearer'],
  ['token', 'ETH'],
  ['code', 'SPRING10'],
  ['key', 'PROJ-1234'],
  ['Signature', 'Kind regards, Ada'],
  ['api_key', 'YOUR_API_KEY'],
])('%s=%s is none', (name, value) => expect(isSecretField(name, value)).toBe(false))

test.each([
  ['http://a.test/?user=ada&password=unknown&page=2', 'http://a.test/?user=ada&password=••••&page=2'],
  ['http://ada:unknown@a.test/', 'http://ada:••••@a.test/'],
  ['http://a.test/?k=adm…', 'http://a.test/?k=••••'],
  ['http://a.test/?user=admin&p=admin', 'http://a.test/?user=admin&p=••••'],
  ['a.test/cb#access_token=abc&token_type=Bearer', 'a.test/cb#access_token=••••&token_type=Bearer'],
  ['http://a.test/#/in?id_token=abc', 'http://a.test/#/in?id_token=••••'],
  [`http://a.test/cart;jsessionid=${KEY}?page=2`, 'http://a.test/cart;jsessionid=••••?page=2'],
  ['http://a.test/?next=%2Fcb%3Fapi_key%3Dabc', 'http://a.test/?next=••••'],
  ['See [it](http://a.test/?api_key=abc).', 'See [it](http://a.test/?api_key=••••).'],
  ['The admin is at http://a.test/admin?bypass=1', 'The admin is at http://a.test/admin?bypass=1'],
])('%s', (text, shown) => expect(hidden(text, ['admin'])).toBe(shown))

test('a typed password is hidden in an address, however it is encoded', () =>
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: 'grapheme' }), (password) => {
      for (const query of [new URLSearchParams({ k: password }).toString(), `k=${encodeURIComponent(password)}`])
        expect(hidden(`url: http://a.test/?${query}`, [password])).toBe('url: http://a.test/?k=••••')
    }),
    { seed: 2 },
  ))

test('a stored address loses its secret parameters, and keeps every other as it was', () => {
  const plain = fc.constantFrom('q=a+b%20c', 'page=2', 'flag', 'code=SPRING10')
  const secret = fc.constantFrom(`token=${KEY}`, 'api_key=abc.', `sig=${KEY}%3D`)
  const address = (mark, parts) => `https://a.test/p${parts.length > 0 ? mark + parts.join('&') : ''}`
  fc.assert(
    fc.property(fc.constantFrom('?', '#'), fc.array(fc.oneof(plain, secret)), (mark, parts) => {
      const others = parts.filter((part) => !/^(token|api_key|sig)=/.test(part))
      expect(addressToKeep(address(mark, parts))).toBe(address(mark, others))
    }),
    { seed: 6 },
  )
})
