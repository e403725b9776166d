import fc from 'fast-check'
import { expect, test } from 'vitest'
import { natureOf, shownFields, signatureOf, type PageRequest } from './requests.ts'

const SEED = { seed: 11, numRuns: 300 }
const post = (path: string, body: object | string, method = 'POST'): PageRequest => ({
  method,
  url: `https://example.com${path}`,
  body: typeof body === 'string' ? body : JSON.stringify(body),
  kind: 'other',
})
const paths = fc
  .array(fc.constantFrom('api', 'search', 'list', 'consent', 'drafts', 'login', 'collect', 'orders', '7'))
  .map((steps) => `/${steps.join('/')}`)
const disguises = fc.dictionary(
  fc.constantFrom('q', 'page', 'sort', 'query', 'action'),
  fc.constantFrom('{ a }', 'list', '2'),
)

test('no path or field makes a DELETE, a card or a new password harmless', () =>
  fc.assert(
    fc.property(paths, disguises, (path, rest) => {
      expect(natureOf(post(path, rest, 'DELETE'))).toEqual({ kind: 'change', risk: 'delete' })
      expect(natureOf(post(path, { ...rest, cardNumber: '4242' }))).toEqual({ kind: 'change', risk: 'pay' })
      expect(natureOf(post(path, { ...rest, newPassword: 'x' }))).toEqual({ kind: 'change', risk: 'grant' })
    }),
    SEED,
  ))

test('a mutation is a change wherever it is sent, and however many queries come first', () =>
  fc.assert(
    fc.property(paths, fc.nat(300), (path, queries) => {
      const batch = [...Array.from({ length: queries }, () => ({ query: '{ a }' })), { query: 'mutation { star }' }]
      expect(natureOf(post(path, batch)).kind).toBe('change')
    }),
    SEED,
  ))

test('repeats share a signature, and other operations do not', () =>
  fc.assert(
    fc.property(paths, fc.jsonValue(), fc.jsonValue(), (path, first, second) => {
      const signature = (operationName: string, variables: unknown) =>
        signatureOf(post(path, { operationName, variables }))
      expect(signature('Inbox', first)).toBe(signature('Inbox', second))
      expect(signature('Inbox', first)).not.toBe(signature('Star', first))
    }),
    SEED,
  ))

test('a card never shows a secret field', () =>
  fc.assert(
    fc.property(
      fc.constantFrom('password', 'user[password]', 'cvc', 'card_number', 'otp', 'api_token'),
      fc.uuid(),
      (name, secret) => {
        const requests = [
          post('/', { account: { [name]: secret } }),
          post('/', `${name}=${secret}`),
          post(`/?${name}=${secret}`, ''),
        ]
        expect(JSON.stringify(requests.map(shownFields))).not.toContain(secret)
      },
    ),
    SEED,
  ))

test.each([
  ['/checkout', 'pay'],
  ['/checkout/confirm', 'pay'],
  ['/checkout/address', 'submit'],
])('%s: %s', (path, risk) => expect(natureOf(post(path, 'id=1'))).toEqual({ kind: 'change', risk }))
