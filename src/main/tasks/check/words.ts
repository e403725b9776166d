// Scripts without spaces have a word in each character.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}])+/gu
const NEGATED = / (?:not|no|non|never|nicht|kein|pas) $/

/** Without case, accents or punctuation. */
export function wordsIn(text: string): string[] {
  const lower = text.toLowerCase()
  if (/^\p{ASCII}*$/u.test(lower)) return lower.match(/[a-z\d]+/g) ?? []
  return lower.normalize('NFKD').replace(/\p{M}/gu, '').match(WORD) ?? []
}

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
