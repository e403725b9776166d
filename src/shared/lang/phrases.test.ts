import fc from 'fast-check'
import { expect, test } from 'vitest'
import { foldWords, plainWords } from '../text/words.ts'
import { LANGUAGES } from './all.ts'
import { Label, stemsOf } from './label.ts'
import type { Concept } from './language.ts'
import { cluesTo, phrasesIn, sourceOf } from './phrases.ts'

const NOTATION: [phrase: string, matches: string[], others: string[]][] = [
  ['send/post now', ['Send now', 'POST NOW'], ['send', 'now']],
  ['(un)lock', ['lock', 'unlock'], ['block']],
  ['lösch-', ['Löschen', 'losche'], ['löscht']],
  ['such*', ['such', 'Suchergebnis'], ['besuch']],
  ['reset *', ['reset all'], ['reset', 'reset all filters']],
  ['cancel … order', ['cancel order', 'cancel my last order'], ['cancel a b c d e order']],
  ['without my …', ['without my say so'], ['without you']],
]
const pattern = (phrase: string) => new RegExp(`^${sourceOf(phrase, { endings: 'e|en' })}$`)

test.each(NOTATION)('the phrase "%s" matches its forms and no others', (phrase, matches, others) => {
  expect([...matches, ...others].filter((text) => pattern(phrase).test(plainWords(text)))).toEqual(matches)
})

test.each(NOTATION)('every text that matches "%s" holds one of its clues', (phrase, matches) => {
  expect(matches.filter((text) => cluesTo(phrase).some((clue) => plainWords(text).includes(clue)))).toEqual(matches)
})

test('every command phrase of every language compiles', () => {
  for (const { commands, isUnspaced } of LANGUAGES) {
    const { endings, warns, ...lists } = commands
    for (const phrase of [...Object.values(lists), ...Object.values(warns)].flatMap(phrasesIn))
      expect(new RegExp(sourceOf(phrase, { isUnspaced, endings })).test(''), phrase).toBe(false)
  }
})

test("a concept's phrase has that meaning in any case and among other words, and holds one of its stems", () => {
  const entries = LANGUAGES.flatMap(({ concepts }) =>
    Object.entries(concepts).flatMap(([concept, list]) =>
      phrasesIn(list).map((phrase) => [concept as Concept, phrase.replace(/\*$/, '')] as const),
    ),
  )
  fc.assert(
    fc.property(fc.constantFrom(...entries), fc.stringMatching(/^[a-z]{1,8}$/), ([concept, phrase], other) => {
      expect(new Label(phrase).is(concept)).toBe(true)
      expect(new Label(`${other} ${phrase.replace(/^./, (first) => first.toUpperCase())}!`).has(concept)).toBe(true)
      expect(stemsOf([concept])).toContain(foldWords(phrase))
    }),
    { seed: 3, numRuns: 300 },
  )
})
