// A name or a status in a sentence is no value, but where a page's table has it, it must be said of the right row.
import { namesTotal } from '../../../../shared/tasks/answer.ts'
import type { Span } from '../../../../shared/text/values/value.ts'
import { fold, indexOfWords, phraseOf, wordsIn } from '../../../../shared/text/words.ts'
import type { Claim } from '../claims.ts'
import { stemsIn } from '../clauses.ts'
import type { Sighting, View } from '../views.ts'
import { Attribution } from './attribution.ts'
import type { Subjects } from './subjects.ts'

export const LATEST_VIEWS = 20
const MOST_WORDS = 6
const MOST_ROWS = 300
const MOST_NAMES = 100

export const DENIAL = /\b(?:no|not|none|never|neither|nor)\b|n['’]t\b/i

export function overlaps(spans: Span[], span: Span): boolean {
  return spans.some(({ start, end }) => start < span.end && span.start < end)
}

export function doubted(text: string, start: number, note: string): Claim {
  return { start, end: start + text.length, text, phrase: phraseOf(text), values: [], verdict: 'unverified', note }
}

/** The cells of words that the answer's running text repeats, the longest first. */
function cellsRepeated({ whole }: Subjects, views: View[]): Sighting[][] {
  const byPhrase = new Map<string, Sighting[]>()
  for (const line of views.slice(-LATEST_VIEWS).flatMap(({ lines }) => lines))
    for (const [column, { phrase, values }] of line.header ? line.cells.entries() : []) {
      if (values.length > 0 || phrase.length < 6 || !whole.phrase.includes(phrase)) continue
      ;(byPhrase.get(phrase) ?? byPhrase.set(phrase, []).get(phrase)!).push({ line, column })
    }
  const longestFirst = [...byPhrase].toSorted(([a], [b]) => b.length - a.length)
  return longestFirst
    .map(([, sightings]) => sightings)
    .filter(({ length }) => length <= MOST_ROWS)
    .slice(0, MOST_NAMES)
}

/** Claims on the cells that the answer gives to another row than the page does. The others get no mark. */
export function misplacedCells(subjects: Subjects, views: View[], taken: Claim[]): Claim[] {
  const spans = taken.map(({ start, end }) => ({ start, end }))
  return cellsRepeated(subjects, views).flatMap((sightings) => {
    const { text } = sightings[0]!.line.cells[sightings[0]!.column]!
    if (wordsIn(text).length > MOST_WORDS || namesTotal(text)) return []
    return subjects.clauses.flatMap((clause): Claim | [] => {
      const at = indexOfWords(clause.text, text)
      const span = { start: clause.start + at, end: clause.start + at + text.length }
      if (at < 0 || clause.isComparison || overlaps(spans, span)) return []
      spans.push(span)
      const scopes = subjects.of(span)
      const isAsserted = stemsIn(text, []).every((term) => scopes[0]!.terms.has(term))
      const isDenied = DENIAL.test(clause.text.replace(text, ''))
      const note = isAsserted && !isDenied && new Attribution(scopes, subjects.whole).objectionToAll(sightings)
      return note ? doubted(clause.text.slice(at, at + text.length), span.start, note) : []
    })
  })
}

const TWO_CAPITALS = /(?<![\p{L}-])(\p{Lu}\p{Ll}{2,}) (\p{Lu}\p{Ll}{2,})(?![\p{L}:-])/gu
const SHARED_START = 3

/** Claims on names whose first word a page has, but with another after it: "Ada Lovell" for "Ada Byron". */
export function alteredNames({ clauses, whole, task }: Subjects, views: View[], taken: Claim[]): Claim[] {
  const pairs = clauses.flatMap((clause) => [...clause.text.matchAll(TWO_CAPITALS)].map((match) => ({ clause, match })))
  const cells = pairs.length > 0 ? views.flatMap(({ lines }) => lines).flatMap((line) => line.cells) : []
  const pages = cells.map(({ text }) => text).join('\n')
  const seen = cells.map(({ phrase }) => phrase).join('') + task.phrase
  return pairs.slice(0, MOST_NAMES).flatMap(({ clause, match: { 0: text, 1: first, 2: last, index } }) => {
    // A heading, or a word that is also written small, has its capitals for another reason.
    const isOrdinary = clause.text.trim() === text || indexOfWords(pages.replaceAll(first!, ''), first!) >= 0
    if (seen.includes(phraseOf(last!)) || isOrdinary || stemsIn(first!, []).length === 0) return []
    const shown = new RegExp(`(?<=[\\p{Ll},:.] |^)${first} (\\p{Lu}\\p{Ll}+)(?=[,.;)]| \\P{Lu}|$)`, 'mu').exec(pages)
    // The answer may spell a name out, or add a word of its own to one that it gives whole.
    const isSame =
      !shown ||
      whole.phrase.includes(phraseOf(shown[1]!)) ||
      fold(last!).startsWith(fold(shown[1]!).slice(0, SHARED_START))
    const claim = isSame ? undefined : doubted(text, clause.start + index, `The page showed ${shown[0]}.`)
    return claim && !overlaps(taken, claim) ? claim : []
  })
}
