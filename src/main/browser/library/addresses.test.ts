import fc from 'fast-check'
import { expect, test } from 'vitest'
import { searchUrl } from '../../../shared/browser/search-engines.ts'
import { shownAddress } from './shown-address.ts'
import { suggest } from './suggestions.ts'

const sources = {
  tabs: [],
  bookmarks: () => [],
  history: () => [{ url: 'https://www.github.com/pulls', title: 'Pulls', icon: null }],
  searchUrl: (words: string) => searchUrl(words, 'duckduckgo'),
}

function onEnter(text: string, mayComplete = false): string {
  const [first] = suggest(text, mayComplete, sources).suggestions
  return first!.kind === 'address' ? first!.url : first!.kind
}

test.each([
  ['example.com', 'https://example.com/'],
  ['htp://example.com', 'http://example.com/'],
  ['https//example.com/a,b', 'https://example.com/a,b'],
  ['ttps://example..com', 'https://example.com/'],
  ['HTTP:/example.com', 'http://example.com/'],
  ['www,example,com', 'https://www.example.com/'],
  ['ｅｘａｍｐｌｅ。ｃｏｍ', 'https://example.com/'],
  ['пример.рф', 'https://xn--e1afmkfd.xn--p1ai/'],
  ['nas:5000', 'http://nas:5000/'],
  ['router/', 'http://router/'],
  ['ada:secret@example.com', 'https://ada:secret@example.com/'],
  ['node.js', 'search'],
  ['http: status codes', 'search'],
  ['site:example.com socks', 'search'],
  ['ada@example.com', 'search'],
  ['1,000.50', 'search'],
  ['https://example.com:99999', 'refusal'],
  ['file:///home/ada/taxes.pdf', 'refusal'],
  ['C:\\Users\\ada', 'refusal'],
  ['javascript:alert(1)', 'refusal'],
])('Enter on %s gives %s', (text, outcome) => expect(onEnter(text)).toBe(outcome))

test('a known site is completed, a slip is offered its correction, and a sentence can be a task', () => {
  expect(suggest('git', true, sources).completion).toBe('hub.com')
  expect([onEnter('git', true), onEnter('git'), onEnter('git ', true)]).toEqual([
    'https://www.github.com/',
    'search',
    'search',
  ])
  expect(suggest('example.con', false, sources).suggestions[1]).toMatchObject({ url: 'https://example.com/' })
  expect(suggest('find my orders', false, sources).suggestions[1]).toEqual({ kind: 'task', title: 'find my orders' })
})

test('whatever is typed, only web addresses are offered', () => {
  const typed = fc.tuple(
    fc.constantFrom('', 'file:', 'htp:', 'https://', 'a:b@', 'www.'),
    fc.string({ unit: 'binary' }),
  )
  const isSound = ([start, rest]: string[]) =>
    suggest(start! + rest!, true, sources).suggestions.every(
      (each) => !('url' in each) || /^https?:\/\//.test(each.url),
    )
  fc.assert(fc.property(typed, isSound), { seed: 5, numRuns: 1000 })
})

test.each([
  ['https://www.example.co.uk/a?b', 'www.', 'example.co.uk', '/a?b'],
  ['https://bank.com:x@evil.test:8443/', '', 'evil.test:8443', ''],
  ['https://bank.com.login.evil.com./', 'bank.com.login.', 'evil.com', ''],
  ['https://ada.github.io/', '', 'ada.github.io', ''],
  ['http://[::1]:3000/', '', '[::1]:3000', ''],
  ['http://10.0.0.1/', '', '10.0.0.1', ''],
  ['https://münchen.de/straße', '', 'münchen.de', '/straße'],
  ['https://пример.рф/', '', 'пример.рф', ''],
  ['https://аррӏе.com/', '', 'xn--80ak6aa92e.com', ''],
  ['https://pаypal.de/', '', 'xn--pypal-4ve.de', ''],
  ['https://a.test/\u202egpj.exe', '', 'a.test', '/%E2%80%AEgpj.exe'],
  ['blob:https://a.test/1', '', 'a.test', '/1'],
])('%s is shown as %s[%s]%s', (url, subdomain, domain, rest) => {
  const shown = shownAddress(new URL(url).href)
  expect(shown).toMatchObject({ subdomain, domain, rest })
  expect(shown.url).not.toContain('@')
})
