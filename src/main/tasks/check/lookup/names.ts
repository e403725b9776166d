// A name or a status in a sentence is no value, but where a page's table has it, it must be said of the right row.
import { namesTotal } from '../../../../shared/tasks/answer.ts'
import { indexOfWords, wordsIn } from '../../../../shared/text/words.ts'
import type { Claim } from '../claims.ts'
import { stemsIn } from '../clauses.ts'
import type { Sighting, View } from '../views.ts'
import { Attribution } from './attribution.ts'
import type { Subjects } from './subjects.ts'

const LATEST_VIEWS = 20
const MOST_WORDS = 6
const MOST_ROWS = 300
const MOST_NAMES = 100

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
    const { text, phrase } = sightings[0]!.line.cells[sightings[0]!.column]!
    if (wordsIn(text).length > MOST_WORDS || namesTotal(text)) return []
    return subjects.clauses.flatMap((clause): Claim | [] => {
      const at = indexOfWords(clause.text, text)
      const span = { start: clause.start + at, end: clause.start + at + text.length }
      if (at < 0 || clause.isComparison || spans.some(({ start, end }) => start < span.end && span.start < end))
        return []
      spans.push(span)
      const scopes = subjects.of(span)
      const isAsserted = stemsIn(text, []).every((term) => scopes[0]!.terms.has(term))
      const isDenied = /\b(?:no|not|none|never|neither|nor)\b|n['’]t\b/i.test(clause.text.replace(text, ''))
      const note = isAsserted && !isDenied && new Attribution(scopes, subjects.whole).objectionToAll(sightings)
      return note
        ? { ...span, text: clause.text.slice(at, at + text.length), phrase, values: [], verdict: 'unverified', note }
        : []
    })
  })
}
