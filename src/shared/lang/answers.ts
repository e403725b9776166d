// Reads an answer's words in all of the languages.
import { plainWords } from '../text/words.ts'
import { LANGUAGES } from './all.ts'
import type { AnswerWords, ClaimedKind } from './language.ts'
import { sourceOfAny } from './phrases.ts'

export type Sense = keyof Pick<AnswerWords, 'former' | 'falls' | 'rises' | 'deducts' | 'total'>
type Language = (typeof LANGUAGES)[number]

export const CLAIMED_KINDS: ClaimedKind[] = ['pay', 'send', 'delete', 'submit']

const patterns = new Map<string, RegExp>()

function matches(source: string, text: string): boolean {
  if (!patterns.has(source)) patterns.set(source, new RegExp(source))
  return patterns.get(source)!.test(text)
}

const sources = new Map<string, string>()

function holds(language: Language, list: string, words: string): boolean {
  if (!sources.has(list)) sources.set(list, sourceOfAny(list, language))
  const source = sources.get(list)!
  return matches(language.isUnspaced ? source : `(?:^| )${source}(?= |$)`, words)
}

export function hasSense(text: string, ...senses: Sense[]): boolean {
  const words = plainWords(text)
  return LANGUAGES.some((language) => senses.some((sense) => holds(language, language.answers[sense], words)))
}

/** The changes that a clause says were made. `isOwn` tells "I paid it" from "It is paid". */
export function changesSaidIn(clause: string): { kind: ClaimedKind; isOwn: boolean }[] {
  const words = plainWords(clause)
  return LANGUAGES.flatMap((language) => {
    const { did, own, unless } = language.answers
    const kinds = CLAIMED_KINDS.filter((kind) => holds(language, did[kind], words))
    if (kinds.length === 0 || holds(language, unless, words)) return []
    return kinds.map((kind) => ({
      kind,
      isOwn: matches(own.source.replaceAll('V', sourceOfAny(did[kind], language)), ` ${words} `),
    }))
  })
}

/** The changes that a clause of a task asks for in words that no button has. */
export function changesAskedIn(clause: string): ClaimedKind[] {
  const words = plainWords(clause).replace(/^please /, '')
  return CLAIMED_KINDS.filter((kind) =>
    LANGUAGES.some((language) => {
      const list = language.answers.asks?.[kind]
      return list !== undefined && holds(language, list, words)
    }),
  )
}
