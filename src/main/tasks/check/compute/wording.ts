// The words of an answer that say what one of its values is.
import type { Span } from '../../../../shared/text/values/value.ts'
import { isWithin, type Claim, type Claims } from '../claims.ts'
import { clausesOf, sentenceAt } from '../clauses.ts'

export interface Wording {
  /** The part of its sentence that is about it, or its row with its column's name. */
  own: string
  /** The sentence that introduces its table or its list. */
  lead: string
}

/** These words go on with the subject before them, as in "4 orders with status Paid". */
const ATTACHED = /^[\p{L}\d] (?:with|or|from|now|including|except|besides)\s/u
const ASIDE = /^\s*(?:including|such as|e\.g|for example|among them|of which|led by|mostly)\b/i
const OF_A_WHOLE = /\b(?:of|among|from|across|in)(?: (?:the|all|your|these|those|a total of))* $/i

/** The last sentence before a table or a list. */
export function leadOf(text: string, { start }: Span): string {
  const end = text.slice(0, start).trimEnd().length
  return text.slice(sentenceAt(text, { start: end, end }).start, end)
}

/** The claim's clause, with the clauses around it that have no number of their own. */
function clauseOf({ text, prose }: Claims, claim: Claim): string {
  const sentence = sentenceAt(text, claim)
  const numbers = prose.filter((each) => isWithin(each, sentence) && !each.phrase && each.values[0]!.kind === 'number')
  const cuts = clausesOf(text.slice(sentence.start, sentence.end))
    .slice(1)
    .map(({ start }) => sentence.start + start)
    .filter((at) => !ATTACHED.test(text.slice(at - 2, at + 12)))
    .filter((at) => !prose.some(({ start, end }) => at > start && at < end))
  const clauses = [sentence.start, ...cuts].map((start, index) => ({ start, end: cuts[index] ?? sentence.end }))
  const at = clauses.findLastIndex(({ start }) => start <= claim.start)
  const hasNumber = (clause: Span): boolean => numbers.some((number) => isWithin(number, clause))
  const isSubjectless = /^\W*(?:for|totall?ing|worth|coming to|making|that is|or)?\W*$/i.test(
    text.slice(clauses[at]!.start, claim.start),
  )
  const isBare =
    isSubjectless &&
    !/\p{L}{3}/u.test(text.slice(claim.end, clauses[at]!.end).replace(/\bin (?:total|all)\b|together/i, ''))
  // In "4 are unpaid ($120)", the amount is of what the clause before it names.
  const from = clauses.findLastIndex((clause, index) => index < at - (isBare ? 1 : 0) && hasNumber(clause)) + 1
  const to = clauses.some((clause, index) => index > at && hasNumber(clause)) ? at + 1 : clauses.length
  const parts = clauses
    .slice(from, to)
    .filter(({ start, end }, index) => from + index === at || !ASIDE.test(text.slice(start, end)))

  // In "4 of the 10 invoices are unpaid", the 10 is of invoices and no more.
  const before = text.slice(clauses[at]!.start, claim.start)
  const isWhole =
    !claim.values[0]!.unit &&
    OF_A_WHOLE.test(before) &&
    /\d|^\W*(?:out )?(?:of|among|across)\b|\b(?:none|one|half|most)\b/i.test(before)
  if (isWhole)
    return text.slice(claim.start, clauses[at]!.end).split(/\s(?:are|is|were|was|ha(?:ve|s|d)|remains?|still|\d)/i)[0]!
  return parts.map(({ start, end }) => text.slice(start, end)).join(' ')
}

export function wordingOf(claims: Claims, claim: Claim): Wording {
  const { text, tables, lists } = claims
  const table = tables.find((each) => isWithin(claim, each))
  const row = table?.rows.find((each) => isWithin(claim, each))
  if (table && row) {
    const label = row.isTotal ? text.slice(row.start, row.end) : ''
    const cells = row.cells.flat().map((cell) => cell.text)
    return { own: [label, ...cells, claim.column].join(' | '), lead: leadOf(text, table) }
  }
  const list = lists.find((items) => items.some((item) => isWithin(claim, item)))
  return { own: clauseOf(claims, claim), lead: list ? leadOf(text, list[0]!) : '' }
}
