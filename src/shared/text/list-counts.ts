// Reads what the words beside a list say about its size: "1–25 of 137", "Page 2 of 6" and "137 orders".
import { Label } from '../lang/label.ts'
import { singular, wordsIn } from './words.ts'

/** A short text near a list. A bar stands for each link or button in it, and parts its pieces. */
export interface Caption {
  text: string
  inPager: boolean
}

export interface ListCounts {
  /** The number of the first row that is shown. */
  from?: number
  /** The number of rows in all, from words that can mean nothing else. */
  total?: number
  page?: number
  pages?: number
  /** Numbers that may be the total, nearest first. */
  mentions: number[]
}

const NUMBER = String.raw`(?<![\d.,:])(\d{1,3}(?:[.,'\u00a0\u202f]\d{3})+|\d+)(?![.,:]?\d)`
const OF = String.raw`\s*(?:/|of|out of|von|de|sur|di|van|av|z|из)\s*(?:\p{L}+ )?`
const RANGE = new RegExp(String.raw`${NUMBER}\s*(?:[-–—]|\p{L}{1,7}\s)\s*${NUMBER}(?: \p{L}+)??${OF}${NUMBER}`, 'iu')
const SHARE = new RegExp(String.raw`(\p{L}+)?[\s:]*${NUMBER}(?: \p{L}+)??${OF}${NUMBER}([^|]*)`, 'giu')
const MENTION = new RegExp(String.raw`(\p{L}+)?[\s:(]*${NUMBER}\)? ?(?=((?:\p{L}+ ?){0,3}))`, 'gu')
const RECORD_NOUNS = new Set(['item', 'result', 'row', 'record', 'entry', 'total'])
/** These count something other than the list. */
const OF_A_PART = /\b(selected|per|new|unread|more|ago|pages?)\b/i

function numberOf(digits: string | undefined): number {
  return Number(digits?.replace(/\D/g, ''))
}

function mentionsIn({ text, inPager }: Caption, topic: Set<string>): number[] {
  return [...text.matchAll(MENTION)].flatMap(({ 0: whole, 1: before = '', 2: digits, 3: after = '' }) => {
    const isLabelled = /[:(]/.test(whole) || /^total$/i.test(before)
    const nouns = wordsIn(after || (isLabelled ? before : '')).map(singular)
    if (nouns.length === 0 || OF_A_PART.test(after) || /^(show|top|last|first|page)$/i.test(before)) return []
    // Without a noun, "Total: 137" may as well be a sum of money.
    const isAboutRows = nouns.some((noun) => (RECORD_NOUNS.has(noun) && noun !== 'total') || topic.has(noun))
    const isYear = /^(19|20)\d\d$/.test(digits!)
    return inPager || (isAboutRows && !isYear) ? numberOf(digits) : []
  })
}

/** `shown` is how many rows the page holds, unless it draws only some. `topic` is its title and headings. */
export function readCounts(captions: Caption[], shown: number | undefined, topic: string): ListCounts {
  const counts: ListCounts = { mentions: [] }
  const nouns = new Set(wordsIn(topic).flatMap((word) => (word.length > 3 ? singular(word) : [])))
  for (const caption of captions) {
    const { text, inPager } = caption
    const [range = '', ...digits] = RANGE.exec(text) ?? []
    const [from = NaN, to = NaN, total = NaN] = digits.map(numberOf)
    const fits = inPager || shown === undefined || Math.abs(to - from + 1 - shown) <= 1
    const isEstimate = /about|over|approx/i.test(range)
    if (from <= to && to <= total && fits) {
      counts.from ??= from
      if (!isEstimate) counts.total ??= total
    }
    const rest = text.replace(RANGE, '|')
    for (const [, before = '', part, whole, after] of rest.matchAll(SHARE)) {
      const [some, all] = [numberOf(part), numberOf(whole)]
      if (some < 1 || some > all || /select/i.test(before + after!)) continue
      const isOfPages = new Label(before).is('page') || (inPager && !/^\s*\p{L}/u.test(after!) && some !== shown)
      if (isOfPages) [counts.page, counts.pages] = [counts.page ?? some, counts.pages ?? all]
      else if (some === shown && (inPager || /^\s*\p{L}/u.test(after!) || /^show/i.test(before))) counts.total ??= all
    }
    counts.mentions.push(...mentionsIn({ text: rest.replace(SHARE, '|'), inPager }, nouns))
  }
  return counts
}
