import { foldLabel } from '../../../../shared/text/words.ts'
import type { Language } from './language.ts'

function patternOfWord(word: string, { endings, isUnspaced }: Language): string {
  // With no spaces to anchor it, a repeat would take quadratic time on a long text.
  if (word === '*') return isUnspaced ? '[^ ]' : '[^ ]+'
  const forms = word
    .replaceAll('(', '(?:')
    .replaceAll(')', ')?')
    .replaceAll('-', `(?:${foldLabel(endings)})`)
  return `(?:${forms.replaceAll('/', '|')})`
}

function patternOfPhrase(phrase: string, language: Language): string {
  const { isUnspaced } = language
  const words = phrase.replace(/[$^]/g, '').split(' ')
  const body = words
    .map((word) => (word === '…' ? word : patternOfWord(foldLabel(word), language)))
    .join(isUnspaced ? ' ?' : ' ')
    .replaceAll(isUnspaced ? '…' : '… ', isUnspaced ? '.{0,12}' : '(?:[^ ]+ ){0,4}')
  return `${phrase.startsWith('^') ? '^' : ''}${body}${phrase.endsWith('$') ? '$' : ''}`
}

/** Finds, in normalised text, any phrase of one list of these languages. `Language` gives the notation. */
export function patternOfAny(languages: Language[], listOf: (language: Language) => string): RegExp {
  const patterns = (isUnspaced: boolean): string =>
    languages
      .filter((language) => Boolean(language.isUnspaced) === isUnspaced)
      .flatMap((language) =>
        listOf(language)
          .split(',')
          .map((phrase) => patternOfPhrase(phrase.trim(), language)),
      )
      .join('|')
  return new RegExp(`(?:^| )(?:${patterns(false)})(?= |$)|${patterns(true)}`)
}

/** Of each form of one of the phrase's words, a part that never varies. A text that has none cannot match. */
function cluesTo(phrase: string): string[] {
  const longest = (texts: string[]): string => texts.reduce((a, b) => (b.length > a.length ? b : a))
  const word = phrase.split(' ').find((each) => /\p{L}/u.test(each)) ?? ''
  const forms = foldLabel(word.replace(/\([^)]*\)|[$^]/g, '-')).split('/')
  return forms.map((form) => longest(form.split('-')))
}

/** As `patternOfAny`, but compiles a phrase only once a text comes near it. All of them at once take 180 ms. */
export function anyPhrase(languages: Language[], listOf: (language: Language) => string): Pick<RegExp, 'test'> {
  const phrases = languages.flatMap((language) =>
    listOf(language)
      .split(',')
      .map((phrase) => phrase.trim())
      .map((phrase) => {
        let pattern: RegExp | undefined
        const compile = (): RegExp => {
          const body = patternOfPhrase(phrase, language)
          return new RegExp(language.isUnspaced ? body : `(?:^| )${body}(?= |$)`)
        }
        return { clues: cluesTo(phrase), test: (text: string) => (pattern ??= compile()).test(text) }
      }),
  )
  return {
    test: (text) => phrases.some(({ clues, test }) => clues.some((clue) => text.includes(clue)) && test(text)),
  }
}
