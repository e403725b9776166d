import { expect, test } from 'vitest'
import { contentOf } from '../../policy/messages/content.ts'
import type { Message } from '../../policy/messages/message.ts'
import { namesAccount, SignInSigns } from './sign-in-signs.ts'

const KEY = '8c1f0b7a9d3e4c52a6f1'
const page = (path: string, isRedirect = false): Message => ({
  channel: 'page',
  method: 'GET',
  url: `https://example.com${path}`,
  body: '',
  isRedirect,
})
const post = (path: string, body: string): Message => ({ ...page(path), channel: 'fetch', method: 'POST', body })
const COOKIE = { name: 's', value: '3f9a1c7e5b2d4f6a8c0e', httpOnly: true }

test.each([
  ['a link that redirects', true, [page(`/l/${KEY}`), COOKIE, page('/home', true)]],
  ['a link with a button', true, [page(`/confirm?t=${KEY}`), post('/go', `t=${KEY}`), COOKIE]],
  ['a key that a script spends', true, [page(`/#token=${KEY}`), post('/api/signInWithLink', `k=${KEY}`)]],
  ['a token in the fragment', true, [page(`/#access_token=${KEY}`)]],
  ['an emailed code', true, [page('/enter'), post('/check', 'code=482913'), COOKIE]],
  ['a visitor’s session', false, [page('/'), COOKIE, page('/en', true)]],
  ['an advert’s id', false, [page(`/?gclid=${KEY}`), COOKIE, page('/en', true)]],
  ['a record’s id', false, [page(`/items/${KEY}`), post('/api', `id=${KEY}`), COOKIE]],
  ['a title', false, [page('/news/the-10-best-socks-of-2026'), COOKIE, page('/news', true)]],
  ['a postcode', false, [page('/'), post('/stores', 'postcode=10115'), COOKIE]],
  ['a link that has expired', false, [page(`/l/${KEY}`), page('/expired', true)]],
])('%s: %s', (_, hasSignedIn, events) => {
  const signs = new SignInSigns()
  const answers = events.map((event, at) =>
    'url' in event ? signs.noteMessage(contentOf(event), at) : signs.noteCookie(event, at),
  )
  expect(answers.includes(true)).toBe(hasSignedIn)
})

test('a cookie may name an account by itself', () => {
  const names = ['sb-auth-token', 'remember_user', 'PHPSESSID', 'authjs.csrf-token', 'comment_author']
  expect(names.filter((name) => namesAccount({ ...COOKIE, name }))).toEqual(['sb-auth-token', 'remember_user'])
})
