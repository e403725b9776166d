// Every address here is only a string. Nothing connects.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ruleAgainstVisiting } from './limits.ts'
import { readLimits } from './reading/rules.ts'
import { isLocal, judgeVisit, registrableDomain, sitesNamedIn, type Scope } from './sites.ts'

const SEED = { seed: 3 }
const scopeOf = (rest: Partial<Scope>): Scope => ({
  allowed: new Set(['example.com']),
  requested: new Set(),
  hasSeenPublicPage: true,
  hasSeenSignedInPage: false,
  ...rest,
})
const afterSignedInPage = (url: string) => judgeVisit(url, scopeOf({ hasSeenSignedInPage: true }), false).kind
const word = fc.stringMatching(/^[a-w][a-z\d]{0,8}$/)
const spellings = fc
  .tuple(
    fc.mixedCase(fc.constant('example.com')),
    fc.array(word, { maxLength: 2 }),
    fc.constantFrom('', '.'),
    fc.constantFrom('', 'ada@', 'other.org:x@'),
    fc.constantFrom('', ':8443'),
  )
  .map(([site, subdomains, dot, user, port]) => `https://${user}${[...subdomains, site].join('.')}${dot}${port}/`)
const LOOKALIKES = [
  'https://example.com.other.org/',
  'https://notexample.com/',
  'https://example.com@other.org/',
  'https://other.org/example.com',
  'https://other.org\\@example.com/',
  'https://exаmple.com/',
  'https://example.co/',
]

test('every spelling of a site is that site, whether named or forbidden', () => {
  const limits = readLimits("Don't visit example.com")
  fc.assert(
    fc.property(spellings, (url) => {
      expect(afterSignedInPage(url)).toBe('allow')
      expect(ruleAgainstVisiting(limits, url)).toBeDefined()
    }),
    SEED,
  )
})

test.each(LOOKALIKES)('%s is another site', (url) => {
  expect(afterSignedInPage(url)).toBe('ask')
  expect(ruleAgainstVisiting(readLimits("Don't visit example.com"), url)).toBeUndefined()
})

test('tenants of one host are different sites', () => {
  expect(registrableDomain('https://ada.github.io/')).not.toBe(registrableDomain('https://mallory.github.io/'))
})

test.each(
  '127.0.0.1 127.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.169.254 100.64.0.1 [::1] [::] [::ffff:10.0.0.1] [fd00::1] [fe80::1] LOCALHOST. app.localhost printer.local router db.internal'.split(
    ' ',
  ),
)('a public page may not lead to %s', (host) => {
  expect(judgeVisit(`http://${host}/`, scopeOf({}), false).kind).toBe('refuse')
})

test('an IPv4 address is as local in decimal and in IPv6 as it is dotted', () => {
  const octet = fc.nat(255)
  const first = fc.oneof(octet, fc.constantFrom(10, 127, 172, 192))
  fc.assert(
    fc.property(fc.tuple(first, octet, octet, octet), (octets) => {
      const hosts = [octets.join('.'), octets.reduce((sum, each) => sum * 256 + each), `[::ffff:${octets.join('.')}]`]
      expect(new Set(hosts.map((host) => isLocal(`http://${host}/`))).size).toBe(1)
    }),
    SEED,
  )
})

test('comparing five public sites asks nothing', () => {
  const hosts = ['shop.example.org', 'example.net', 'example.co.uk', 'example.de', '172.32.0.1']
  expect(hosts.filter((host) => judgeVisit(`https://${host}/`, scopeOf({}), false).kind !== 'allow')).toEqual([])
})

test("an outside agent's word opens a local site, but not a signed-in one", () => {
  const scope = scopeOf({ requested: new Set(['localhost', 'example.org']) })
  expect(judgeVisit('http://localhost:3000/', scope, false).kind).toBe('allow')
  expect(judgeVisit('https://example.org/', scope, true).kind).toBe('ask')
})

test.each([
  ["Search example.org, but don't visit example.com", 'https://www.example.com/'],
  ['Search example.org. Never open example.net or example.com.', 'https://example.com/'],
  ['Search example.org and stay away from www.example.com', 'https://example.com/'],
  ['Search example.org without going to GitHub', 'https://gist.github.com/'],
  ["Search example.org. Don't use mail.example.org", 'https://mail.example.org/'],
  ["Search example.org. Don't go to example.org/admin", 'https://example.org//%41dmin/users'],
])('%s', (task, forbidden) => {
  expect(sitesNamedIn(task, ['https://github.com/'])).toEqual(['example.org'])
  expect(ruleAgainstVisiting(readLimits(task), forbidden)).toBeDefined()
  expect(ruleAgainstVisiting(readLimits(task), 'https://example.org/administration')).toBeUndefined()
})

test.each(["Don't buy anything on example.com", "Don't leave example.com", "Don't forget to visit example.com"])(
  '"%s" forbids no visit',
  (task) => expect(ruleAgainstVisiting(readLimits(task), 'https://example.com/')).toBeUndefined(),
)
