import fc from 'fast-check'
import { expect, test } from 'vitest'
import { trustedOrigin, webAddress } from './addresses.ts'

test.each([
  ['example.com', 'https://example.com/'],
  [' EXAMPLE.com/a b?x=1 ', 'https://example.com/a%20b?x=1'],
  ['localhost:3000/a', 'http://localhost:3000/a'],
  ['127.0.0.1:8080', 'http://127.0.0.1:8080/'],
  ['münchen.de', 'https://xn--mnchen-3ya.de/'],
  ['file:///etc/passwd', undefined],
  ['javascript:alert(1)', undefined],
  ['wool socks', undefined],
  ['3.14', undefined],
  ['sales@example.com', undefined],
])('%s', (typed, address) => expect(webAddress(typed)).toBe(address))

test('whatever is typed opens only http or https', () => {
  const typed = fc.tuple(fc.constantFrom('', 'file:', 'data:', 'chrome://', 'http://', ' view-source:'), fc.string())
  fc.assert(
    fc.property(typed, ([scheme, rest]) => /^https?:\/\//.test(webAddress(scheme + rest) ?? 'http://')),
    { seed: 3, numRuns: 1000 },
  )
})

test('only a site on this computer can be trusted', () => {
  expect(trustedOrigin('localhost:3000/app')).toBe('http://localhost:3000')
  for (const site of ['example.com', 'http://localhost.example.com', 'http://localhost@example.com']) {
    expect(() => trustedOrigin(site)).toThrow('on this computer')
  }
})
