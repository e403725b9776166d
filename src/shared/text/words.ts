// The forms in which texts are compared. Three of them end up in stored data, so a change to one needs a migration:
// `foldWords` is in the action cache, and `wordsIn` in the history's search index.

import { escapeRegExp } from './strings.ts'

const ASCII = /^\p{ASCII}*$/u
const SEARCHED_WORD =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+/gu
const BETWEEN_WORDS = /(?:(?<![\p{L}+])[+#]|(?<!\d)[.,]|[.,](?!\d)|[^\p{L}\p{N}\p{M}+#.,])+/gu
export const UNSPACED_LETTER = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}ー]/gu
const SPACED_LETTER = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]/u

/** Ignores case and keeps accents, for values and names in which "José" is not "Jose". */
export function caseless(text: string): string {
  return text.normalize().toLowerCase()
}

/** The caseless words, with their accents, so that they can be shown again. */
export function writtenWords(text: string): string[] {
  return caseless(text).match(/[\p{L}\p{N}]+/gu) ?? []
}

/** Letters and digits alone, for comparing texts that differ only in spacing, case or punctuation. */
export function essence(text: string): string {
  return caseless(text).replace(/[^\p{L}\p{N}]+/gu, '')
}

/** Ignores case, accents, width and invisible characters. The forms below are built on it. */
export function fold(text: string): string {
  return withoutAccents(text).toLowerCase()
}

/** Folds running text for a search by part of a word. Vowel signs go too, as Arabic and Hebrew are typed without them. */
export function searchable(text: string): string {
  return fold(text).replace(/\p{M}/gu, '').replace(/\s+/g, ' ')
}

function withoutAccents(text: string): string {
  if (ASCII.test(text)) return text
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\ufe0e\ufe0f\p{Cf}]/gu, '')
    .normalize('NFC')
}

/** Folds each character where it stands, so that a match in the result can be cut from the original. */
export function foldInPlace(text: string): string {
  return text.replace(/[A-Z\u00c0-\u052f]/g, (letter) =>
    letter === 'ı' ? 'i' : letter.normalize('NFD').toLowerCase()[0]!,
  )
}

/** Folds a label, in which "don't" is one word. The Turkish ı becomes i, since both have I as their capital. */
export function foldLabel(text: string): string {
  return fold(text).replace(/['’]/g, '').replaceAll('ı', 'i')
}

/** A label's folded words with one space between them. Signs that tell "C++" from "C#" and "1.5" from "15" stay. */
export function foldWords(text: string): string {
  return foldLabel(text).replace(BETWEEN_WORDS, ' ').trim()
}

export function foldedWords(text: string): string[] {
  return foldWords(text).split(' ').filter(Boolean)
}

/** As `foldWords`, but no sign stays and `signIn` is two words. It suits commands, attributes and paths. */
export function plainWords(text: string): string {
  const parted = withoutAccents(text).replace(/(\p{Ll})['’]*(?=\p{Lu})/gu, '$1 ')
  return foldLabel(parted)
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim()
}

/** The folded words that running text is searched by. In a script that has no spaces, each character is one. */
export function wordsIn(text: string): string[] {
  const folded = fold(text)
  return folded.match(ASCII.test(folded) ? /[a-z\d]+/g : SEARCHED_WORD) ?? []
}

/** `wordsIn` with a space around each word, so that `includes` finds one phrase whole in another. */
export function phraseOf(text: string): string {
  return ` ${wordsIn(text).join(' ')} `
}

/** Puts a space around each word of a folded text, and around each Chinese, Japanese or Korean character. */
export function spaced(folded: string): string {
  return ` ${folded} `.replace(UNSPACED_LETTER, ' $& ').replace(/ +/g, ' ')
}

/** Whether a folded text holds a folded phrase as whole words. */
export function holdsPhrase(text: string, phrase: string): boolean {
  return phrase !== '' && text.includes(phrase) && spaced(text).includes(spaced(phrase))
}

/** Where `words` stand whole in `text` as it is written, in any case. 12 is not in 112 or in 12.5. */
export function indexOfWords(text: string, words: string): number {
  if (!words || words.length > 2000) return -1
  const { source } = SPACED_LETTER
  const before = SPACED_LETTER.test(words[0]!) ? `(?<!${source}|\\d[.,](?=\\d))` : ''
  const after = SPACED_LETTER.test(words.at(-1)!) ? `(?!${source}|(?<=\\d)[.,]\\d)` : ''
  return text.search(new RegExp(before + escapeRegExp(words) + after, 'iu'))
}

export function holdsWords(text: string, words: string): boolean {
  return indexOfWords(text, words) >= 0
}

/** A key that an English noun shares with its plural: "entries" and "entry", "cookies" and "cookie". */
export function singular(word: string): string {
  return word.replace(/(?<=\p{L}{2})s$/u, '').replace(/(?<=\p{L}{2})ie$/u, 'y')
}

/** Enough of an English stem for "archiving" to meet "archive", and "deletion" to meet "delete". */
export function stem(word: string): string {
  const base = word.length > 4 ? word.replace(/(ations?|ments?|ing|ions?|(?<=[^s])s)$/, '') : word
  return base.replace(/e$/, '').replace(/([^aeioulsd])\1$/, '$1')
}
