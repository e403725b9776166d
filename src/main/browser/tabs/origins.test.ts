import { expect, test } from 'vitest'
import { hostOf } from '../../../shared/browser/addresses.ts'
import { iconUrl } from './icons/icon-data.ts'
import { originOf, securityOf } from './origins.ts'

test.each([
  ['https://a.test/', undefined, 'secure'],
  ['blob:https://a.test/1', undefined, 'secure'],
  ['http://a.test/', undefined, 'insecure'],
  ['http://localhost.a.test/', undefined, 'insecure'],
  ['https://a.test/', 'ERR_NAME_NOT_RESOLVED', 'insecure'],
  ['https://localhost/', 'ERR_CERT_DATE_INVALID', 'bad_certificate'],
  ['http://127.0.0.1:8000/', undefined, 'local'],
  ['', undefined, 'local'],
])('%s with %s is %s', (url, failure, security) => expect(securityOf(url, failure)).toBe(security))

test('a question names the real host', () => {
  expect(['https://bank.test@evil.test:8443/x', 'null', 'data:text/html,'].map(originOf).map(hostOf)).toEqual([
    'evil.test:8443',
    '',
    '',
  ])
})

test('an icon is known by its bytes, and a page served in its place is none', () => {
  expect(iconUrl(Buffer.from('89504e470d0a1a0a', 'hex'))).toMatch(/^data:image\/png;/)
  expect(iconUrl(Buffer.from('<!doctype html><svg></svg>'))).toBeUndefined()
  expect(iconUrl(Buffer.alloc(0))).toBeUndefined()
})
