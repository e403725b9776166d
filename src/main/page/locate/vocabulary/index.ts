import { foldWords, spaced } from '../../../../shared/text/words.ts'
import type { Concept } from './concepts.ts'
import * as eastAsian from './east-asian.ts'
import * as germanic from './germanic.ts'
import * as romance from './romance.ts'
import * as slavicAndTurkish from './slavic-and-turkish.ts'

export type { Concept }

const LANGUAGES = [germanic, romance, slavicAndTurkish, eastAsian].flatMap((family) => Object.values(family))
const patterns = new Map<Concept, { whole: RegExp; start: RegExp; within: RegExp }>()

function phrasesOf(concept: Concept): string[] {
  return LANGUAGES.flatMap((language) => language[concept].split(', '))
}

function patternsOf(concept: Concept): { whole: RegExp; start: RegExp; within: RegExp } {
  if (!patterns.has(concept)) {
    const each = phrasesOf(concept).map(
      (phrase) => spaced(foldWords(phrase)).trim() + (phrase.endsWith('*') ? '\\S*' : ''),
    )
    const any = ` (?:${each.join('|')}) `
    patterns.set(concept, { whole: new RegExp(`^${any}$`), start: new RegExp(`^${any}`), within: new RegExp(any) })
  }
  return patterns.get(concept)!
}

/** Folded text that any label with one of these meanings holds. */
export function stemsOf(concepts: Concept[]): string[] {
  return [...new Set(concepts.flatMap(phrasesOf).map(foldWords))]
}

/** A text, ready to be asked what it means in any of the languages. */
export class Label {
  private readonly text: string
  readonly length: number

  constructor(text: string) {
    const folded = foldWords(text)
    this.text = spaced(folded)
    // About two characters make a word where there are no spaces.
    this.length = folded ? Math.ceil((folded.split(' ').length + this.text.trim().split(' ').length) / 2) : 0
  }

  is(...concepts: Concept[]): boolean {
    return concepts.some((concept) => patternsOf(concept).whole.test(this.text))
  }

  startsWith(...concepts: Concept[]): boolean {
    return concepts.some((concept) => patternsOf(concept).start.test(this.text))
  }

  has(...concepts: Concept[]): boolean {
    return concepts.some((concept) => patternsOf(concept).within.test(this.text))
  }

  /** It has the meaning, and is short enough for that to be its point. */
  says(...concepts: Concept[]): boolean {
    return this.length <= 4 && this.has(...concepts)
  }
}
