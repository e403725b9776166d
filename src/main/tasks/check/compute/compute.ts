import { startOfDay } from 'date-fns/startOfDay'
import { phraseOf, wordsIn } from '../../../../shared/text/words.ts'
import { itemOf, leavesRowsOut } from '../../../../shared/results/result.ts'
import type { Task } from '../../../../shared/tasks/task.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import { dateFrom, daysBetween, inferDate } from './calendar.ts'
import type { Claim, Claims, Row, Table } from '../claims.ts'
import { aggregates, announcesAny, combinations, gives, isAnnounced, triesFor, type Formula } from './formulas.ts'
import { countsOf, listOfTable, listsOfAnswer, listsOfPages, numberOf, totalsOf, type List } from './lists.ts'
import { describePart, speaksOfAPart } from './partial.ts'
import type { View } from '../views.ts'

const MOST_OPERANDS = 5
const LATEST_VIEWS = 20
const MOST_SUMMARY_ROWS = 50
/** A formula that holds in this many rows is no accident. */
const ROWS_FOR_A_RULE = 3

function isOpen({ verdict, phrase, values: [value] }: Claim): boolean {
  return verdict === 'unverified' && !phrase && (value!.kind === 'number' || value!.kind === 'date')
}

function settle(claim: Claim, note: string | undefined): void {
  if (note) Object.assign(claim, { verdict: 'computed', note, sighting: undefined })
}

/** A total over a part of a table holds only if the answer says that it is of a part. */
function settleBy(claim: Claim, formula: Formula | undefined, words: string): void {
  if (!formula?.part || speaksOfAPart(words)) settle(claim, formula?.working)
  else Object.assign(claim, { verdict: 'unverified', note: formula.part, sighting: undefined })
}

function pairs(operands: Value[]): Formula[] {
  const numbers = operands.filter(({ kind }) => kind === 'number').slice(0, MOST_OPERANDS)
  return numbers.flatMap((b, index) =>
    numbers.slice(0, index).flatMap((a) => (a.start < b.start ? combinations(a, b) : combinations(b, a))),
  )
}

/** The first formula that gives the value, among the few that its words and its length allow. */
function choose(target: Value, formulas: Formula[], words: string): Formula | undefined {
  // With no cue word, as in a language whose cues are not known, only a long number is safe from a chance match.
  const needsNoCue = !announcesAny(words) && triesFor(target) > triesFor({ ...target, number: 100 })
  const fitting = formulas.filter(
    (formula) =>
      (needsNoCue || isAnnounced(formula, words)) &&
      gives({ ...formula, result: target.number! }, target) &&
      formula.result < 0 === target.number! < 0,
  )
  const giving = fitting.slice(0, triesFor(target)).filter((formula) => gives(formula, target))
  return giving.find(({ part }) => !part) ?? giving[0]
}

function verifiedValues(claims: Claim[]): Value[] {
  return claims.filter(({ verdict, phrase }) => verdict !== 'unverified' && !phrase).map(({ values }) => values[0]!)
}

function nearestValues(claims: Claim[], { start }: Claim): Value[] {
  return verifiedValues(claims).toSorted((a, b) => Math.abs(a.start - start) - Math.abs(b.start - start))
}

/** The formula that gives a column in most rows, if there is one. */
function settleByRule(rows: Row[], column: number): void {
  const formulasOf = ({ cells }: Row): Formula[] =>
    pairs(cells.filter((_, index) => index !== column).flatMap((cell) => verifiedValues(cell.slice(0, 1))))
  const open = rows.flatMap((row) => {
    const [claim] = row.cells[column]!
    return claim && !claim.phrase && claim.values[0]!.kind === 'number' ? { claim, formulas: formulasOf(row) } : []
  })
  const holding = (index: number): typeof open =>
    open.filter(({ claim, formulas }) => formulas[index] && gives(formulas[index], claim.values[0]!))
  for (const index of open[0]?.formulas.keys() ?? []) {
    const held = holding(index)
    if (held.length < Math.max(ROWS_FOR_A_RULE, open.length / 2)) continue
    for (const { claim, formulas } of held) if (isOpen(claim)) settle(claim, formulas[index]!.working)
  }
}

/** A row of the answer may sum up the rows of a page's table that it names. */
function summaries(list: List, column: string, row: string): Formula[] {
  const words = phraseOf(row)
  const isPagesOwn = list.header.some((name) => phraseOf(name) === phraseOf(column))
  const counts = isPagesOwn ? [] : countsOf(list, wordsIn(column.replace(/count|number/i, 'rows')), words)
  return [...counts.slice(0, 1), ...totalsOf(list, words)]
}

function computeTable(table: Table, text: string, today: Date, pages: () => List[]): void {
  const body = table.rows.filter(({ isTotal }) => !isTotal)
  for (const [column, name] of table.header.entries()) {
    if (!body.some(({ cells }) => cells[column]!.some(isOpen))) continue
    const counts = body.every(({ cells }, index) => cells[column]![0]?.values[0]?.number === index + 1)
    if (counts && column === 0) for (const { cells } of body) settle(cells[0]![0]!, 'The number of its row')
    settleByRule(body, column)
    for (const row of body) {
      for (const claim of row.cells[column]!.filter(isOpen)) {
        const [target, others] = [claim.values[0]!, row.cells.flat()]
        const operands = nearestValues(others, claim)
        const record = others.flatMap(({ sighting }) => sighting?.line ?? [])
        const words = `${name} ${text.slice(row.start, row.end)}`
        if (target.kind === 'date') {
          if (!inferDate(claim, record)) settle(claim, dateFrom(target, operands, '', today))
          continue
        }
        const groups = body.length > MOST_SUMMARY_ROWS ? [] : pages().flatMap((list) => summaries(list, name, words))
        const days = /day|night/i.test(name) || target.unit === 'day' ? daysBetween(operands, today) : []
        settleBy(claim, choose(target, [...days, ...groups, ...pairs(operands)], `${name} ${claim.text}`), text)
      }
    }
  }
  const list = listOfTable(table)
  for (const row of table.rows.filter(({ isTotal }) => isTotal)) {
    for (const [column, cell] of row.cells.entries()) {
      const above = verifiedValues(
        table.rows.filter(({ start }) => start < row.start).flatMap(({ cells }) => cells[column]!),
      ).toReversed()
      const formulas = [...totalsOf(list, '', column), ...countsOf(list, [], ''), ...pairs(above.slice(0, 2))]
      for (const claim of cell.filter(isOpen))
        settle(claim, choose(claim.values[0]!, formulas, text.slice(row.start, row.end))?.working)
    }
  }
}

export function sentenceAround(text: string, { start, end }: Claim): string {
  const before = text
    .slice(Math.max(0, start - 200), start)
    .split(/[.!?]\s|\n/)
    .at(-1)!
  return before + text.slice(start, end) + text.slice(end, end + 200).split(/[.!?]\s|\n/)[0]!
}

/** What Errand itself measured: the rows that `extract` read, and the size of a file. */
function measured({ steps, files }: Task): Formula[] {
  const rows = steps.flatMap(({ items, number }): Formula[] => {
    const table = itemOf(items, 'table')
    if (!table) return []
    const part = leavesRowsOut(table.coverage) ? describePart(table.rows, table.coverage.stated) : undefined
    return [{ operation: 'count', result: table.rows, working: `The number of rows read in step ${number}`, part }]
  })
  const sizes = files.map(({ bytes }): Formula => ({
    operation: 'count',
    result: bytes,
    unit: 'byte',
    working: 'The size of the saved file',
  }))
  return [...rows.slice(-1), ...sizes.slice(-2)]
}

/** Marks the values that follow from verified ones. `doubted` were seen, but only as a number among other words. */
export function compute(claims: Claims, doubted: Set<Claim>, views: View[], task: Task): void {
  const { text, prose, tables } = claims
  const today = startOfDay(task.steps.at(-1)?.startedAt ?? task.startedAt)
  let onPages: List[] | undefined
  const pages = (): List[] => (onPages ??= listsOfPages(views))
  for (const table of tables) computeTable(table, text, today, pages)

  const inTables = tables.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells.flat()))
  const lists = listsOfAnswer(claims)
  // A second round, since an answer may give its conclusion before the working.
  for (const claim of [...prose, ...prose]) {
    if (!isOpen(claim) && !doubted.delete(claim)) continue
    const target = claim.values[0]!
    const sentence = sentenceAround(text, claim)
    const others = [...prose, ...inTables].filter((other) => other !== claim)
    const operands = nearestValues(others, claim)
    if (target.kind === 'date') {
      settle(claim, dateFrom(target, operands.slice(0, MOST_OPERANDS), `${sentence} ${task.text}`, today))
      const latest = views.slice(-LATEST_VIEWS).flatMap(({ lines }) => lines)
      if (isOpen(claim)) inferDate(claim, latest.toReversed())
      continue
    }
    const words = phraseOf(`${sentence} ${task.text}`)
    const noun = wordsIn(/^[ \p{L}-]*/u.exec(text.slice(claim.end, claim.end + 40))![0]).slice(0, 3)
    const isCount =
      target.decimals === 0 &&
      (noun.length > 0 || /count|number of|total|there (are|were)/i.test(sentence) || !/\p{L}/u.test(sentence))
    const alike = prose
      .filter((other) => other !== claim)
      .flatMap((other) => numberOf(other) ?? [])
      .filter(({ unit }) => unit === target.unit)
    const formulas = [
      ...(target.unit === 'day' ? daysBetween(operands, today) : []),
      ...(isCount ? lists.flatMap((list) => countsOf(list, noun, words)) : []),
      ...(isCount || target.unit ? measured(task) : []),
      ...lists.flatMap((list) => totalsOf(list, words)),
      ...aggregates(alike, 'in the answer'),
      ...(isCount && lists.length === 0 ? pages().flatMap((list) => countsOf(list, noun, words)) : []),
      ...pages().flatMap((list) => totalsOf(list, words)),
    ]
    const likeliestFirst = [
      ...formulas.slice(0, 2),
      ...pairs(operands.slice(0, 2)),
      ...formulas.slice(2),
      ...pairs(operands),
    ]
    const allowed = isOpen(claim) ? likeliestFirst : formulas.filter(({ operation }) => operation === 'count')
    settleBy(claim, choose(target, allowed, sentence), `${text} ${task.text}`)
  }
}
