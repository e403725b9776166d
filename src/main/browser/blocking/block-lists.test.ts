import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { BlockLists } from './block-lists.ts'

const lists = new BlockLists('out/blocking/lists.bin')
const PAGE = 'https://shop.example.com/'
const AD = 'https://ad.doubleclick.net/ad.js'
const blocks = (url: string, { page = PAGE, referrer = page, resourceType = 'script' } = {} as never) =>
  lists.blocks({ url, referrer, resourceType }, page)

test.each([
  AD,
  'https://www.google-analytics.com/analytics.js',
  'https://www.googletagmanager.com/gtag/js?id=G-1',
  'https://pagead2.googlesyndication.com/pagead/js/adsbygoogle.js',
  'https://static.hotjar.com/c/hotjar-1.js',
  'https://cdn.test/pagead/conversion.js',
])('%s is blocked', (url) => expect(blocks(url)).toBe(true))

test.each([
  'https://js.stripe.com/v3/',
  'https://www.paypal.com/sdk/js?client-id=1',
  'https://www.google.com/recaptcha/api.js',
  'https://challenges.cloudflare.com/turnstile/v0/api.js',
  'https://accounts.google.com/gsi/client',
  'https://maps.googleapis.com/maps/api/js',
  'https://cdn.jsdelivr.net/npm/vue@3',
  'http://localhost:3000/pagead/conversion.js',
])('%s is let through', (url) => expect(blocks(url)).toBe(false))

test('a visit, a download and a request of Errand’s own are let through, and hiding the referrer does not help an ad', () => {
  for (const resourceType of ['mainFrame', 'other']) expect(blocks(AD, { resourceType })).toBe(false)
  expect(blocks(AD, { page: '' })).toBe(false)
  expect(blocks(AD, { referrer: '' })).toBe(true)
})

test('nothing of the page’s own site is blocked, whichever frame asks', () => {
  const site = fc.constantFrom('example.com', 'example.co.uk', 'doubleclick.net', 'google-analytics.com')
  const name = fc.constantFrom('ads', 'stats', 'www')
  const path = fc.oneof(fc.webPath(), fc.constantFrom('/pagead/conversion.js', '/analytics.js'))
  const referrer = fc.constantFrom('', 'https://frame.test/')
  fc.assert(
    fc.property(
      site,
      name,
      path,
      referrer,
      (domain, host, rest, from) =>
        !blocks(`https://${host}.${domain}${rest}`, { page: `https://www.${domain}/`, referrer: from }),
    ),
    { seed: 1 },
  )
})

test('lists that cannot be read block nothing, and are reported once', () => {
  const report = vi.spyOn(console, 'error').mockImplementation(() => {})
  const damaged = new BlockLists('package.json')
  expect(damaged.blocks({ url: AD, referrer: PAGE, resourceType: 'script' }, PAGE)).toBe(false)
  expect(damaged.hidingStyles(PAGE)).toBe('')
  expect(report).toHaveBeenCalledOnce()
})
