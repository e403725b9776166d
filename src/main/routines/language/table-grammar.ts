import { ORDER_TESTS, type Condition } from '../../../shared/tables/query.ts'
import { clip } from '../../../shared/text/strings.ts'
import { stepPattern } from '../../page/locate/phrases/phrase.ts'
import { quote, type Wording } from '../../page/locate/phrases/quoting.ts'
import { element, list, type Groups } from './grammar-parts.ts'
import { impliesEveryPage, type Instruction, type TableReading } from './instruction.ts'
import { nameOf } from './placeholders.ts'

// A value needs no quotes, so "above" is a test only before a number, and "and" and "or" join only quotations.
const TEST = `(?:${ORDER_TESTS.join('|')})(?= ["\\d{$€£-])|is not|is|contains|does not contain`
const CONDITION = stepPattern(`(?<column>.+?) (?<test>${TEST}) (?<value>.+)`)
const NEXT_CONDITION = /\sand\s(?=\s*"[^"]*"\s+(?:is|contains|does not contain)\s)/gi
const NEXT_VALUE = /(?<=")\s+or\s+(?=")/gi

function notUnderstood({ text }: Wording): Error {
  return new Error(`${quote(clip(text, 60))} is not understood. Write where "Status" is "Paid".`)
}

export function condition(wording: Wording): Condition {
  const { column, test, value } = wording.match(CONDITION) ?? {}
  if (!column) throw notUnderstood(wording)
  const values = value!.split(NEXT_VALUE).map((each) => each.value)
  return { column: column.value, test: nameOf(test!.text) as Condition['test'], values }
}

const TABLE_CLAUSES: [RegExp, (groups: Groups) => Partial<TableReading>][] = [
  [stepPattern('(?:on|from) (?:every page|all pages)'), () => ({ everyPage: true })],
  [stepPattern('on this page'), () => ({ everyPage: false })],
  [stepPattern('(?:as|to) (?:a )?csv(?: file)?'), () => ({ does: 'save' })],
  [stepPattern('(?:as|to) (?:an )?(?:excel|xlsx)(?: file)?'), () => ({ does: 'save', format: 'xlsx' })],
  [stepPattern('as \\{(?<name>[^{}]+)\\}'), ({ name }) => ({ keepAs: nameOf(name!.text) })],
  [stepPattern('with the columns? (?<names>.+)'), ({ names }) => ({ columns: list(names!) })],
  [stepPattern('where (?<rest>.+)'), ({ rest }) => ({ where: rest!.split(NEXT_CONDITION).map(condition) })],
  [stepPattern('for each (?<column>".*")'), ({ column }) => ({ groupBy: column!.value })],
  [
    stepPattern('sorted by (?<column>.+?)(?:,? (?:ascending|(?<descending>descending)))?'),
    ({ column, descending }) => ({ sort: { column: column!.value, descending: Boolean(descending) } }),
  ],
  [stepPattern('limited to (?<amount>[1-9]\\d{0,3}) rows?'), ({ amount }) => ({ first: Number(amount!.text) })],
  [
    stepPattern('with the (?<end>lowest|highest) (?<column>.+)'),
    ({ end, column }) => ({ extreme: { column: column!.value, end: nameOf(end!.text) as 'lowest' } }),
  ],
]
const CLAUSE_STARTS =
  /,?\s(?=(?:on|from) (?:every page|all pages|this page)|(?:as|to) (?:an? )?(?:csv|excel|xlsx)|with the (?:columns?|lowest|highest)\s|where\s|for each "|sorted by\s|limited to \d|(?<="\s|table\s|list\s|page\s|rows\s)as \{)/gi

/** `rest` names the table, and goes on with clauses in any order. */
export function table(rest: Wording, start: Partial<TableReading>): Instruction | undefined {
  const [head, ...clauses] = rest.split(CLAUSE_STARTS)
  if (!head?.match(/\b(?:table|list|rows?)\b/di)) return undefined
  const isMain = head.match(stepPattern('(?:the )?(?:table|(?<list>list)|rows?)'))
  const target = isMain ? undefined : element(head)
  if (target && target.kind !== 'table' && target.kind !== 'list') return undefined
  const stated = clauses.map((clause) => {
    const [meaning] = TABLE_CLAUSES.flatMap(([form, build]) => [clause.match(form) ?? []].flat().map(build))
    if (!meaning) throw notUnderstood(clause)
    return meaning
  })
  const reading: TableReading = Object.assign({ kind: 'table', does: 'read', target, columns: [] }, start, ...stated)
  if (isMain?.list) reading.isList = true
  if (reading.where) reading.where = stated.flatMap(({ where = [] }) => where)
  reading.everyPage ??= impliesEveryPage(reading)
  return reading
}
