import { foldWords } from '../../../../shared/text/words.ts'

const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}ー]/gu

export function foldedWords(text: string): string[] {
  return foldWords(text).split(' ').filter(Boolean)
}

/** Chinese, Japanese and Korean mark no word's end, so each of their characters stands as a word. */
export function spaced(folded: string): string {
  return ` ${folded} `.replace(UNSPACED, ' $& ').replace(/ +/g, ' ')
}

/** Whether a folded text holds a folded phrase as whole words. */
export function holdsPhrase(text: string, phrase: string): boolean {
  return phrase !== '' && text.includes(phrase) && spaced(text).includes(spaced(phrase))
}

/** The words of attributes, where `signIn` and `sign_in` are both two. */
export function foldClues(clues: string): string {
  return foldWords(clues.replace(/(?<=[a-z])(?=[A-Z])|[.,]/g, ' '))
}
