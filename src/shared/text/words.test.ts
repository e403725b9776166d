import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  foldInPlace,
  foldWords,
  holdsPhrase,
  holdsWords,
  plainWords,
  searchable,
  singular,
  wordsIn,
  writtenWords,
} from './words.ts'

const SEEDED = { seed: 15, numRuns: 300 }

// Stored data holds these results, so they may change only with a migration.
test.each([
  ['Don’t Löschen!', 'dont loschen', 'dont loschen', ['don', 't', 'loschen']],
  ['C++ 1.5, signIn', 'c++ 1.5 signin', 'c 1 5 sign in', ['c', '1', '5', 'signin']],
  ['Ｐａ\u200bｙ', 'pay', 'pay', ['pay']],
  ['购物车 ログイン', '购物车 ログイン', '购物车 ログイン', ['购', '物', '车', 'ロ', 'グ', 'イ', 'ン']],
  ['Çıkış', 'cikis', 'cikis', ['cıkıs']],
])('the stored forms of %s', (text, label, plain, searched) => {
  expect([foldWords(text), plainWords(text), wordsIn(text)]).toEqual([label, plain, searched])
})

test('a search ignores case, accents, vowel signs and spacing', () => {
  expect(searchable('CAFÉ\u00a0 שָׁלוֹם\nكَتَبَ')).toBe('cafe שלום كتب')
})

test('written words keep their accents, however those were typed', () => {
  expect(writtenWords('Jose\u0301 MÜLLER')).toEqual(['josé', 'müller'])
})

test('folding in place keeps the length of any text', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => foldInPlace(text).length === text.length),
    SEEDED,
  )
})

test('phrases are found as whole words', () => {
  expect(holdsPhrase('add to cart', 'car')).toBe(false)
  expect(holdsPhrase('加入购物车', '购物')).toBe(true)
  expect(['Order 12.', 'Order 112', 'Order 12.5'].map((text) => holdsWords(text, '12'))).toEqual([true, false, false])
})

test.each([
  ['entries', 'entry'],
  ['cookies', 'cookie'],
  ['orders', 'order'],
])('%s and %s share a singular', (plural, one) => {
  expect(singular(plural)).toBe(singular(one))
})
