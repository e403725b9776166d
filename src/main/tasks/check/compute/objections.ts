// Why a result does not back a value of the answer, although the two are equal.
import Big from 'big.js'
import type { Queried, TableOrigin } from '../../../../shared/tables/computed.ts'
import { describeParts } from '../../../../shared/tables/describe.ts'
import { sizeOf } from '../../compute/amounts.ts'
import { isWithin, type Claim, type Claims } from '../claims.ts'
import type { View } from '../views.ts'
import { mentionsIn, otherMeasure, otherRows } from './contradiction.ts'
import type { Result } from './results.ts'
import { labelsIn } from './uncomputed.ts'
import type { Wording } from './wording.ts'

export interface Telling extends Wording {
  claim: Claim
  claims: Claims
  /** What the user last asked. */
  question: string
  /** The answer has no other number or date. */
  isAlone: boolean
}

const OF_A_PART =
  /\b(?:(?:this|that|first|second|last|current) page|page \d|shown|visible|so far|partial|incomplete|may (?:be more|go on))\b/i
const LEAVES_OUT = /\b(?:could not|unreadable|left out|leav\w+ out|not counting|exclud\w+|except|without|apart from)\b/i
/** In a task, the word that starts a clause is a command: "Open the orders" does not speak of open ones. */
const COMMANDS = /\S+:\/\/\S+|(?:^|[.!?,;:\n]|\b(?:and|then|please)\b)\s*\p{L}+/giu

function ofOtherThings({ scopes, text, working, figure }: Result, telling: Telling): string | undefined {
  const { own, lead, question, isAlone, claims, claim } = telling
  // A value with no subject of its own has that of its table, or of the question.
  const subjects = [own, lead, isAlone ? question.replace(COMMANDS, ' ') : '']
  const misfits = scopes.map((scope) => {
    const subject = subjects.find((words) => mentionsIn(words, scope.item.labels).length > 0) ?? own
    const measure = figure === undefined ? undefined : otherMeasure(scope, own, claims.text.slice(claim.end))
    return otherRows(scope, subject, `${claims.text}\n${question}`) ?? measure
  })
  return misfits.length > 0 && misfits.every(Boolean)
    ? `The answer speaks of ${misfits[0]}, but ${text} = ${working}`
    : undefined
}

/** A sum of cells that the model chose itself must be of rows that have what the answer names. */
function ofOtherTerms({ terms = [] }: Result, { own }: Telling, views: View[]): string | undefined {
  const lines = terms.length > 1 ? views.flatMap((view) => view.lines.filter(({ header }) => header)) : []
  const holders = terms.map((term) =>
    lines.filter(({ cells }) => cells.some(({ values }) => values[0]?.keys[0] === term)),
  )
  const header = holders[0]?.at(-1)?.header?.text
  const rows = holders.map((each) => each.filter((line) => line.header!.text === header))
  if (!header || rows.some((each) => each.length === 0)) return undefined
  const labels = labelsIn(lines.filter((line) => line.header!.text === header))
  const named = mentionsIn(own, labels).flatMap((mention) => (mention.isNegated ? [] : labels[mention.labels[0]!]!))
  for (const column of new Set(named.map((label) => label.column))) {
    const alike = named.filter((label) => label.column === column)
    const isNamed = (text: string): boolean => alike.some((label) => label.text === text)
    if (!rows.every((each) => each.some(({ cells }) => cells.some(({ text }) => isNamed(text)))))
      return `The answer speaks of rows whose “${column}” is “${alike[0]!.text}”, but other rows were added too.`
  }
  return undefined
}

/** A row that says only "Total" is of the rows above it, whatever a query gave for others. */
function ofOtherTotal({ claim, claims: { text, tables } }: Telling): string | undefined {
  const rows = tables.find((table) => isWithin(claim, table))?.rows ?? []
  const [own, another] = rows.filter(({ isTotal }) => isTotal)
  const column = own?.cells.findIndex((cell) => cell.includes(claim)) ?? -1
  if (column < 0 || another || !/^\s*(?:total|sum)\P{L}*$/iu.test(text.slice(own!.start, claim.start))) return undefined
  const values = rows.filter((row) => row !== own).map(({ cells }) => cells[column]![0]?.values[0])
  const sizes = values.map((value) => value && sizeOf(value))
  if (!sizes.every((size) => size !== undefined)) return undefined
  const sum = sizes.reduce((all, size) => all.plus(size), new Big(0))
  return sizeOf(claim.values[0]!)?.eq(sum) ? undefined : `The rows above it add up to ${sum.toFixed()}.`
}

function tellsReach(words: string, { rows, stated }: TableOrigin): boolean {
  const reach = `\\b(?:first|these|those|latest|last) ${rows}\\b(?! (?:day|week|month|year))|\\b${rows} (?:\\w+ )?(?:out )?of (?:the )?${stated}\\b`
  return OF_A_PART.test(words) || new RegExp(reach, 'i').test(words)
}

/** What a query is not known to cover, if the words do not say so. */
function untoldGaps(item: Queried, words: string): string[] {
  const odd = LEAVES_OUT.test(words) ? [] : item.leftOut.cells.filter(({ unreadable }) => unreadable > 0)
  return [
    ...(tellsReach(words, item.origin) ? [] : describeParts(item)),
    ...odd.map(({ column }) => `It leaves out cells of “${column}” that could not be read.`),
  ]
}

function ofAPart({ queries }: Result, { claim, claims: { text }, question }: Telling): string | undefined {
  if (/\bat least $/i.test(text.slice(0, claim.start))) return undefined
  const gaps = new Set(queries.flatMap((item) => untoldGaps(item, `${text}\n${question}`)))
  return gaps.size > 0 ? `${[...gaps].join(' ')} The answer does not say so.` : undefined
}

export function objectionTo(result: Result, telling: Telling, views: View[]): string | undefined {
  return (
    result.flaw ??
    ofOtherThings(result, telling) ??
    ofOtherTerms(result, telling, views) ??
    ofOtherTotal(telling) ??
    ofAPart(result, telling)
  )
}
