import { wordsIn } from '../../../shared/text/words.ts'

const NEGATED = / (?:not|no|non|never|nicht|kein|pas) $/

/** A text's words in a form in which one phrase can be searched for in another. */
export function phraseOf(text: string): string {
  return ` ${wordsIn(text).join(' ')} `
}

/** "Not paid" does not say "paid". */
export function says(phrase: string, part: string): boolean {
  for (let at = phrase.indexOf(part); at >= 0; at = phrase.indexOf(part, at + 1))
    if (!NEGATED.test(phrase.slice(Math.max(0, at - 7), at + 1))) return true
  return false
}

export function singular(word: string): string {
  return word.replace(/ies$/, 'y').replace(/s$/, '')
}
