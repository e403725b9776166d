// Tells when an answer's words make a figure out to be of other rows, another column or another operation.
import { isCount, MOST_LABELS, type Label } from '../../../../shared/tables/computed.ts'
import { comparesOrder, type Condition } from '../../../../shared/tables/query.ts'
import { scan } from '../../../../shared/text/values/scan.ts'
import { singular, wordsIn } from '../../../../shared/text/words.ts'
import type { Scope } from './results.ts'

export interface Mention {
  /** The indexes of the labels that these words may be. */
  labels: number[]
  isNegated: boolean
}

const NEGATION =
  / (?:not|non|no|never|t|excluding|exclude|except|without|than|besides|apart from|ignoring|leaving out|counting)(?: (?:the|yet|been|be|for|any|marked|as))* $/
const AFTERWARDS_NEGATED = /^(?:\w+ ){0,3}(?:excluded|left out|ignored|not counted|not included) /
/** These name an operation or a whole, whichever cell or column has them too. */
const GENERIC = new Set([
  'total',
  'sum',
  'amount',
  'average',
  'count',
  'all',
  'no',
  'the',
  'in',
  'is',
  'on',
  'of',
  'to',
  'it',
])
const UPWARDS = /\b(?:over|above|exceeding|more than|greater than|at least|after|since)\s+$/i
const DOWNWARDS = /\b(?:under|below|less than|at most|before|until)\s+$/i

const keyOf = (text: string): string => ` ${wordsIn(text).map(singular).join(' ')} `

/** The labels that the words name. The longest is taken first, so "Not paid" is not also "Paid". */
export function mentionsIn(words: string, labels: Label[]): Mention[] {
  const keys = labels.map(({ text }) => keyOf(text))
  let rest = keyOf(words)
  const mentions: Mention[] = []
  const longestFirst = [...new Set(keys)]
    .filter((key) => key.trim() && !GENERIC.has(key.trim()))
    .toSorted((a, b) => b.length - a.length)
  // "Unpaid" speaks of "Paid" only where it is no label itself.
  for (const prefix of [' ', ' un'])
    for (const key of longestFirst) {
      const form = prefix + key.slice(1)
      const at = rest.indexOf(form)
      if (at < 0) continue
      const isDenied = NEGATION.test(rest.slice(0, at + 1)) || AFTERWARDS_NEGATED.test(rest.slice(at + form.length))
      mentions.push({
        labels: [...keys.keys()].filter((index) => keys[index] === key),
        isNegated: isDenied !== (prefix === ' un'),
      })
      rest = rest.replaceAll(form, ' | ')
    }
  return mentions
}

function conditionsOf({ item, figure }: Scope): Condition[] {
  return [...(item.query.where ?? []), ...(figure.group ? [figure.group] : [])]
}

function ofOtherRows(scope: Scope, words: string): string | undefined {
  const { item, figure } = scope
  const { labels } = item
  const mentions = mentionsIn(words, labels)
  const named = new Set(mentions.flatMap((mention) => (mention.isNegated ? [] : mention.labels)))
  const conditions = conditionsOf(scope)
  const fits = (index: number, isNegated: boolean): boolean => {
    const { column, text } = labels[index]!
    if (isNegated) return !figure.labels.includes(index)
    const own = conditions.filter((condition) => condition.column === column)
    // With no rows, only the query says what was looked for.
    if (figure.rows === 0)
      return (
        own.length === 0 ||
        own.some(({ values }) => values.some((value) => keyOf(value) === keyOf(text)) || text.startsWith('in '))
      )
    const others = figure.labels.filter((each) => labels[each]!.column === column && !named.has(each))
    const isOfSpan = own.some((condition) => comparesOrder(condition) || condition.test === 'contains')
    return figure.labels.includes(index) && (others.length === 0 || isOfSpan)
  }
  const misfit = mentions.find((mention) => !mention.labels.some((index) => fits(index, mention.isNegated)))
  if (!misfit) return undefined
  const { column, text } = labels[misfit.labels[0]!]!
  return `rows whose “${column}” is ${misfit.isNegated ? 'not ' : ''}“${text}”`
}

/** "Orders over $100" needs a query that compared with $100, and in that direction. */
function ofOtherRange(scope: Scope, words: string): string | undefined {
  const conditions = conditionsOf(scope).filter(comparesOrder)
  for (const value of scan(words)) {
    const before = words.slice(0, value.start)
    const bound = UPWARDS.exec(before) ?? DOWNWARDS.exec(before)
    const isOwn = value.keys[0] === `number:${scope.figure.exact}`
    if (!bound || isOwn || (value.kind !== 'date' && !value.unit) || /^(?:day|week|month|year)$/.test(value.unit ?? ''))
      continue
    const isCompared = ({ test, values }: Condition): boolean =>
      /above|least/.test(test) === UPWARDS.test(before) &&
      (value.kind === 'date' || values.some((each) => scan(each)[0]?.keys[0] === value.keys[0]))
    if (!conditions.some(isCompared)) return `rows ${bound[0].trim()} ${value.text}`
  }
  return undefined
}

function ofOtherColumn({ item, figure }: Scope, words: string): string | undefined {
  if (isCount(figure)) return undefined
  const said = keyOf(words).replace(/ (?:with|without|including|incl|excluding|excl|before|after|plus) \S+/g, '')
  const isNamed = (column: string): boolean => {
    const key = keyOf(column.replace(/\(.*\)/, ''))
    return !GENERIC.has(key.trim()) && said.includes(key)
  }
  const { columns, where = [], sort, extreme } = item.query
  const used = [...where, sort, extreme].map((part) => part?.column)
  const other = item.amounts.find((column) => isNamed(column) && !used.includes(column))
  return other && !isNamed(columns[0]!) ? `the column “${other}”` : undefined
}

/** "All" is wrong for a figure of some rows, unless the answer or the task says which. */
function ofAllRows(scope: Scope, words: string, everything: string): string | undefined {
  const saysAll = /(?<!\bin )\b(?:all|every|overall|entire)\b/i.test(words)
  const conditions = conditionsOf(scope).filter(({ test }) => test === 'is' || test === 'is not')
  const isNamed = ({ column, values }: Condition): boolean =>
    mentionsIn(everything, scope.item.labels).some(({ labels }) =>
      labels.some((at) => scope.item.labels[at]!.column === column),
    ) || values.some((value) => keyOf(everything).includes(keyOf(value)))
  return saysAll && conditions.length > 0 && !conditions.some(isNamed) ? 'all rows' : undefined
}

function ofOtherOperation({ figure }: Scope, words: string): string | undefined {
  const saysAverage = /\b(?:averag\w+|mean|avg)\b/i.test(words)
  const saysTotal = /\b(?:total\w*|sum|together|adds? up)\b/i.test(words)
  if (figure.does === 'sum' && saysAverage && !/\b(?:sum|together|adds? up|totals|in total|total of)\b/i.test(words))
    return 'an average'
  return figure.does === 'average' && saysTotal && !saysAverage && !/\b(?:per|each)\b/i.test(words)
    ? 'a total'
    : undefined
}

/** What the words speak of, if the figure is not of that. `everything` is the whole answer with its task. */
export function otherRows(scope: Scope, words: string, everything: string): string | undefined {
  return ofOtherRows(scope, words) ?? ofOtherRange(scope, words) ?? ofAllRows(scope, words, everything)
}

/** The number of rows is not that of "customers", if one of them has two rows. */
function ofOtherRecords({ item: { labels, origin }, figure }: Scope, following: string): string | undefined {
  const noun = keyOf(
    /^ (?:(?:different|distinct|unique) )?(\p{L}+)(?! (?:row|record|entr))/u.exec(following)?.[1] ?? '',
  )
  const own = figure.labels.flatMap((at) => (keyOf(labels[at]!.column) === noun ? labels[at]!.column : []))
  // The first column names the records themselves, and past the limit some labels are missing.
  const isOfColumn = own.length > 0 && labels.length < MOST_LABELS && own[0] !== origin.columns[0]
  return figure.does === 'count' && isOfColumn && own.length !== figure.rows ? `the different “${own[0]}”` : undefined
}

/** `following` is the text after the value. */
export function otherMeasure(scope: Scope, words: string, following: string): string | undefined {
  const { figure, item } = scope
  const namesGroups =
    keyOf(words).includes(keyOf(item.query.groupBy ?? '')) || /different|distinct|unique|groups/i.test(words)
  if (figure.does === 'groups' && !namesGroups && /\p{L}/u.test(words)) return 'something else'
  return ofOtherRecords(scope, following) ?? ofOtherColumn(scope, words) ?? ofOtherOperation(scope, words)
}
