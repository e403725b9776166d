import { escapeRegExp } from '../../../shared/text/strings.ts'

const WORD_CHARACTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]/u

/** They keep their accents, since they go into steps and parameters' names. */
export function writtenWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
}

/** Where `words` stand whole in `text`, in any case. 12 is not in 112 or in 12.5. */
export function indexOfWords(text: string, words: string): number {
  if (!words || words.length > 2000) return -1
  const { source } = WORD_CHARACTER
  const before = WORD_CHARACTER.test(words[0]!) ? `(?<!${source}|\\d[.,](?=\\d))` : ''
  const after = WORD_CHARACTER.test(words.at(-1)!) ? `(?!${source}|(?<=\\d)[.,]\\d)` : ''
  return text.search(new RegExp(before + escapeRegExp(words) + after, 'iu'))
}

export function holdsWords(text: string, words: string): boolean {
  return indexOfWords(text, words) >= 0
}
