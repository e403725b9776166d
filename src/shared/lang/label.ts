import { foldWords, spaced, UNSPACED_LETTER } from '../text/words.ts'
import { LANGUAGES } from './all.ts'
import type { Concept } from './language.ts'
import { phrasesIn, sourceOfAny } from './phrases.ts'

const patterns = new Map<Concept, Record<'whole' | 'start' | 'within', RegExp>>()

function patternsOf(concept: Concept): Record<'whole' | 'start' | 'within', RegExp> {
  if (!patterns.has(concept)) {
    const sources = LANGUAGES.map((language) => sourceOfAny(language.concepts[concept], language))
    // A label is compared with a space on each side of such a letter.
    const any = ` (?:${sources.join('|').replace(UNSPACED_LETTER, ' ?$& ?')}) `
    patterns.set(concept, { whole: new RegExp(`^${any}$`), start: new RegExp(`^${any}`), within: new RegExp(any) })
  }
  return patterns.get(concept)!
}

/** Every label with one of these meanings holds one of these folded texts. So concepts use no notation but a final `*`. */
export function stemsOf(concepts: Concept[]): string[] {
  const lists = concepts.flatMap((concept) => LANGUAGES.map((language) => language.concepts[concept]))
  return [...new Set(lists.flatMap(phrasesIn).map(foldWords))]
}

/** A text, ready to be asked what it means in any of the languages. */
export class Label {
  private readonly text: string
  /** Its length in words. */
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

  /** Whether it has one of the meanings, and is so short that it can mean little else. */
  says(...concepts: Concept[]): boolean {
    return this.length <= 4 && this.has(...concepts)
  }
}
