// Parts running text into clauses, and gives the terms by which an answer's clause is compared with a page's words.
import { scan } from '../../../shared/text/values/scan.ts'
import type { Span, Value } from '../../../shared/text/values/value.ts'
import { singular, stem, wordsIn } from '../../../shared/text/words.ts'

export interface Clause extends Span {
  text: string
  /** The number of its sentence. Each line starts a new one. */
  sentence: number
  values: Value[]
  /** It names what something else is compared with, as "than the kettle" does. */
  isComparison: boolean
}

const JOINS = 'and|but|while|whereas|with|plus|including|versus|vs|or|und|aber|davon|et|mais|y|pero'
const COMPARES = 'than|unlike|compared|besides|except|instead of|behind|ahead of|followed by'
const BREAK = new RegExp(
  `([.!?]\\s+(?!\\p{Ll})|;\\s|[\\n。！？])|,\\s|[，、；()|·•]|\\s[–—-]\\s|\\s(?=(?:${JOINS}|${COMPARES}|(?:down |up )?from|now)\\s|(?:en|e|och|ve) (?!\\d{4})\\d)`,
  'gu',
)
const COMPARISON = new RegExp(`^\\s*(?:${COMPARES})\\s`, 'i')
const NEGATIONS = /^(?:not|no|non|never|t|without|be|nicht|kein\w*|pas)$/
const NEGATED_WORDS = 2
const FILLER = new Set(
  `a an the is are was were been it its s of for to in on at by as and or but with from this that these those there has
  have had i you your my we our they their what which who when how much many does do did will yet per each cost costs
  pay der die das ist und den le la les de el du des au del di da dos van het dem von`.split(/\s+/),
)

const REACH = 200
const SENTENCE_END = /[.!?]\s|\n/

export function sentenceAt(text: string, { start, end }: Span): Span {
  const before = text
    .slice(Math.max(0, start - REACH), start)
    .split(SENTENCE_END)
    .at(-1)!
  return { start: start - before.length, end: end + text.slice(end, end + REACH).split(SENTENCE_END)[0]!.length }
}

export function sentenceAround(text: string, span: Span): string {
  const { start, end } = sentenceAt(text, span)
  return text.slice(start, end)
}

export function clausesOf(text: string, values = scan(text)): Clause[] {
  const clauses: Clause[] = []
  let [start, sentence, next] = [0, 0, 0]
  const add = (end: number): void => {
    const first = next
    while (values[next] && values[next]!.start < end) next++
    const words = text.slice(start, end)
    const own = values.slice(first, next)
    if (words.trim())
      clauses.push({ start, end, text: words, sentence, values: own, isComparison: COMPARISON.test(words) })
  }
  let at = 0
  for (const { 0: sign, 1: stop, index } of text.matchAll(BREAK)) {
    while (values[at] && values[at]!.end <= index) at++
    if (values[at] && values[at]!.start <= index) continue
    add(index)
    start = index + sign.length
    if (stop) sentence++
  }
  add(text.length)
  return clauses
}

/** The stems of a text's words outside its values. A negated word gets a `!`, so "not paid" does not meet "paid". */
export function stemsIn(text: string, values: Value[], offset = 0): string[] {
  const rest = values.reduceRight(
    (sum, { start, end }) => `${sum.slice(0, start - offset)} ${sum.slice(end - offset)}`,
    text,
  )
  let negated = 0
  return wordsIn(rest).flatMap((word) => {
    if (NEGATIONS.test(word)) negated = NEGATED_WORDS
    if (NEGATIONS.test(word) || FILLER.has(word)) return []
    return (negated-- > 0 ? '!' : '') + stem(singular(word).replace(/(?<=\p{L}{3})ed$/u, ''))
  })
}

/** A label is met by any word that starts as it does: "Departs" by "departure", and "Download" by "down". */
export function labelTerm(word: string): string {
  return `~${word.slice(0, word.startsWith('!') ? 5 : 4)}`
}
