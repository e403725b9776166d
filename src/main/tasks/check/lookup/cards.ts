// Cards of one list have the same slots, so a status or a place that an answer gives to one may be another's.
import { indexOfWords, phraseOf, wordsIn } from '../../../../shared/text/words.ts'
import type { Claim } from '../claims.ts'
import { stemsIn } from '../clauses.ts'
import type { SeenLine, View } from '../views.ts'
import { shownInstead } from './attribution.ts'
import { DENIAL, doubted, LATEST_VIEWS, overlaps } from './names.ts'
import { memoised, titlesOf } from './places.ts'
import type { Scope, Subjects } from './subjects.ts'

interface Card {
  view: View
  name: string
  terms: string[]
  /** The few words that each place of the card holds, by the place's line and its position in that line. */
  slots: Map<string, string>
  phrase: string
}

const MOST_WORDS = 4
const MOST_LINES = 12

/** Of "1 stop in Oslo", only the name is words that an answer would repeat. */
function wordsOfSlot(text: string): string | undefined {
  const words = /\d/.test(text) ? /(?<=\p{Ll} )\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*$/u.exec(text)?.[0] : text
  return words && words.length > 3 && wordsIn(words).length <= MOST_WORDS ? words : undefined
}

function cardOf({ view, cells }: SeenLine, name: string): Card {
  return { view, name, terms: stemsIn(name.replace(/\d+/g, ''), []), slots: new Map(), phrase: cells[0]!.phrase }
}

/** In an item of one line, such as "Search Degraded 99.4%", each slot starts with a capital or a number. */
function cardOfItem(line: SeenLine): Card {
  const [name, ...parts] = line.text.split(/ (?=[\p{Lu}\d])/u)
  const slots = parts.flatMap((part, at) => (wordsOfSlot(part) ? [[`item ${parts.length} ${at}`, part] as const] : []))
  return { ...cardOf(line, name!), slots: new Map(slots) }
}

const cardsOf = memoised((view: View): Card[] => {
  const cards = new Map<SeenLine, Card>()
  for (const line of view.lines) {
    const title = titlesOf(view)[line.index]
    if (line.shape === 'item' && line !== title && !/[.,:;](?!\d)/.test(line.text)) cards.set(line, cardOfItem(line))
    if (!title || line.kind !== 'text' || line === title || line.index - title.index > MOST_LINES) continue
    const card = cards.get(title) ?? cardOf(title, title.text.split(' (')[0]!)
    cards.set(title, card)
    card.phrase += line.cells[0]!.phrase
    if (/button|link|item/.test(line.shape)) continue
    for (const [position, part] of line.text.split(/ [·•|] /).entries()) {
      const words = wordsOfSlot(part)
      if (words) card.slots.set(`${title.shape} ${line.index - title.index} ${position}`, words)
    }
  }
  return [...cards.values()]
})

/** The card that the nearest words name, if they name just one. */
function cardNamed(scopes: Scope[], cards: Card[]): Card | undefined {
  for (const { terms, reach } of scopes) {
    const met = (card: Card): number => card.terms.filter((term) => terms.has(term)).length / card.terms.length
    const touched = cards.filter((card) => met(card) > 0)
    // What only the task names may not be meant, since the answer may offer another in its place.
    if (touched.length > 0)
      return reach !== 'task' && touched.filter((card) => met(card) >= 0.5).length === 1
        ? touched.find((card) => met(card) === 1)
        : undefined
  }
  return undefined
}

const GOES_ON = /^\s*(?:(?:and|which|it|its|is|has)\b|$)/i

/** Whether nothing that comes `before` some words in their clause brings in a subject other than the card. */
function isSaidOf(card: Card, before: string): boolean {
  if (/\bthe $|^\s*but\b/i.test(before)) return false
  const stems = stemsIn(before.replace(/\d\S*/g, ''), [])
  const own = stemsIn(card.phrase, [])
  const isNamed = stems.some((stem) => card.terms.includes(stem))
  return (
    /^[\p{L} ]+: $/u.test(before) || ((isNamed || GOES_ON.test(before)) && stems.every((stem) => own.includes(stem)))
  )
}

/** Claims on words that another card has in the slot where the named card has others. */
export function misplacedInCards(subjects: Subjects, views: View[], taken: Claim[]): Claim[] {
  const cards = views.slice(-LATEST_VIEWS).flatMap(cardsOf)
  const { phrase } = subjects.whole
  const claims: Claim[] = []
  for (const card of cards)
    for (const [slot, words] of card.slots) {
      if (!phrase.includes(phraseOf(words))) continue
      for (const { text, start, sentence, isComparison } of subjects.clauses) {
        const at = indexOfWords(text, words)
        if (at < 0 || isComparison || DENIAL.test(text.replace(words, ''))) continue
        const span = { start: start + at, end: start + at + words.length }
        const named = cardNamed(subjects.of(span), cardsOf(card.view))
        const own = named?.slots.get(slot)
        // An answer that also gives the card's own words may tell of a change, unless it gives them to another card.
        const isOwnGiven = (): boolean =>
          subjects.clauses.some(
            (clause) =>
              indexOfWords(clause.text, own!) >= 0 &&
              (cardNamed(subjects.of(clause), cardsOf(card.view)) ?? named) === named,
          )
        // Words that open a sentence or a line are its subject or its heading.
        const opens = at === 0 && subjects.clauses.find((each) => each.sentence === sentence)!.start === start
        if (!own || opens || !isSaidOf(named!, text.slice(0, at))) continue
        if (isOwnGiven() || overlaps([...taken, ...claims], span)) continue
        // The same card may have the words in another slot, or at another step.
        const isItsOwn = cards.some((each) => each.name === named!.name && each.phrase.includes(phraseOf(words)))
        if (!isItsOwn && stemsIn(words, []).length > 0)
          claims.push(doubted(text.slice(at, at + words.length), span.start, shownInstead(own)))
      }
    }
  return claims
}
