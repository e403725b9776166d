import { expect, test } from 'vitest'
import { CacheStore, MOST_IN_A_CACHE, MOST_VARIANTS, type CacheKey } from '../../../store/cache-store.ts'
import { openDatabase } from '../../../store/database.ts'
import { MIGRATIONS } from '../../../upgrades/migrations.ts'
import { ActionCaches } from './caches.ts'
import { pageKindOf } from './page-kind.ts'

function setUp() {
  const store = new CacheStore(openDatabase(':memory:', MIGRATIONS).database)
  const save = (key: Partial<CacheKey>) =>
    store.save({ cache: 'space:one', site: 'shop.test', page: '/', words: '"a"', variant: '', ...key }, '{}', 'misses')
  return { save, caches: new ActionCaches(store) }
}

test('a kind of page keeps no id, query or token', () => {
  const kind = { site: 'shop.test', family: '/orders/*/*', pattern: '/orders/*/edit' }
  expect(pageKindOf('https://ada:secret@shop.test/orders/1042/edit?token=abc#top')).toEqual(kind)
  expect(pageKindOf('https://shop.test/#/orders/77/edit?q=socks')).toEqual(kind)
  expect(pageKindOf('about:blank')).toBeUndefined()
})

test('a full cache drops its oldest entries, and leaves another cache alone', () => {
  const { save, caches } = setUp()
  save({ cache: 'space:two' })
  for (let variant = 0; variant < MOST_VARIANTS + 5; variant++) save({ variant: String(variant) })
  expect(caches.list({ cache: 'space:one' })).toHaveLength(MOST_VARIANTS)
  for (let words = 0; words < MOST_IN_A_CACHE; words++) save({ words: String(words) })
  expect(caches.list({ cache: 'space:one' }).filter(({ words }) => words === '"a"')).toEqual([])
  expect(caches.list()).toHaveLength(MOST_IN_A_CACHE + 1)
})

test('clearing goes by site, Space or time', () => {
  const { save, caches } = setUp()
  for (const site of ['shop.test', 'eu.shop.test:8080', 'myshop.test', 'shop.test.example']) save({ site })
  save({ cache: 'space:two' })
  expect(caches.forget({ since: Date.now() + 1000 })).toBe(0)
  expect(caches.forget({ cache: 'space:one', site: 'shop.test' })).toBe(2)
  expect(
    caches
      .list({ cache: 'space:one' })
      .map(({ site }) => site)
      .toSorted(),
  ).toEqual(['myshop.test', 'shop.test.example'])
  expect(caches.list({ cache: 'space:two' })).toMatchObject([{ site: 'shop.test', hits: 0, misses: 1 }])
})
