// Gives the mark "Computed" to the values that a query or a calculation of the task gave, and to no others.
import { startOfDay } from 'date-fns/startOfDay'
import type { Task } from '../../../../shared/tasks/task.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import { holdsWords } from '../../../../shared/text/words.ts'
import type { Claim, Claims, Row } from '../claims.ts'
import type { View } from '../views.ts'
import { inferDate, namedDay } from './calendar.ts'
import { objectionTo } from './objections.ts'
import { gives, resultsOf, type Result } from './results.ts'
import { doubtAboutCell, isStrayCell, measured, numberRows } from './uncomputed.ts'
import { sentenceAround } from '../clauses.ts'
import { wordingOf } from './wording.ts'

const LATEST_VIEWS = 20
const LESS =
  /\b(?:less|fewer|cheaper|lower|down|drop\w*|decrease\w*|fell|short|loss|earlier|ago|differ\w*|below|under)\b/i

function settle(claim: Claim, verdict: 'computed' | 'unverified', note: string, step?: number): void {
  Object.assign(claim, { verdict, note, step, sighting: undefined })
}

/** "$15.50 cheaper" tells a difference of -$15.50. */
function resultsGiving(results: Result[], value: Value, words: string): Result[] {
  const negative = { ...value, keys: value.keys.map((key) => key.replace(/^number:(?!-)/, 'number:-')) }
  const isLess = LESS.test(words)
  return results.filter((each) => gives(each, value) || (isLess && each.figure === undefined && gives(each, negative)))
}

function readDate(claim: Claim, row: Row | undefined, text: string, views: View[], task: Task): void {
  if (row)
    return void inferDate(
      claim,
      row.cells.flat().flatMap(({ sighting }) => sighting?.line ?? []),
    )
  const today = startOfDay(task.steps.at(-1)?.startedAt ?? task.startedAt)
  const named = namedDay(claim.values[0]!, `${sentenceAround(text, claim)} ${task.text}`, today)
  const latest = views.slice(-LATEST_VIEWS).flatMap(({ lines }) => lines)
  if (named) settle(claim, 'computed', named)
  else inferDate(claim, latest.toReversed())
}

/** `doubted` were seen, but only as a number among other words. */
export function compute(claims: Claims, doubted: Set<Claim>, views: View[], task: Task, staleSteps: number): void {
  const { text, prose, tables } = claims
  const results = resultsOf(task.steps.filter(({ number }) => number > staleSteps))
  const question = task.remarks.findLast(({ kind, follows }) => kind === 'typed' && follows)?.text ?? task.text
  const rows = tables.flatMap((table) => table.rows)
  const rowOf = new Map(rows.flatMap((row) => row.cells.flat().map((claim) => [claim, row] as const)))
  const valued = [...prose, ...rowOf.keys()].filter(
    ({ phrase, values }) => !phrase && /number|date/.test(values[0]!.kind),
  )
  tables.forEach(numberRows)

  for (const claim of valued) {
    const [value, row] = [claim.values[0]!, rowOf.get(claim)]
    const isInRecord = row !== undefined && !row.isTotal
    // A cell that was found with the rest of its record is that record's, whatever else has the same value.
    if (claim.verdict === 'computed' || (isInRecord && claim.verdict !== 'unverified')) continue
    const telling = { ...wordingOf(claims, claim), claim, claims, question, isAlone: valued.length === 1 }
    const giving = resultsGiving(results, value, telling.own)
    const objections = giving.map((result) => objectionTo(result, telling, views))
    const fitting = giving[objections.indexOf(undefined)]
    const doubt = isInRecord ? undefined : doubtAboutCell(claim, telling.own, text)
    // An attached file may hold the same number in any cell.
    const isInFile = claim.verdict === 'given' && !holdsWords(question, claim.text)
    const isOpen =
      claim.verdict === 'unverified' ||
      doubt !== undefined ||
      doubted.has(claim) ||
      isInFile ||
      (giving.length > 0 && isStrayCell(claim, telling.own))

    if (fitting && (isOpen || claim.verdict === 'found')) settle(claim, 'computed', fitting.working, fitting.step)
    // A value that a page showed may equal a result by chance, so words that do not fit the result are nothing against it.
    else if (!isOpen) continue
    else if (objections.length > 0) settle(claim, 'unverified', objections[0]!)
    else if (value.kind === 'date') readDate(claim, row, text, views, task)
    else {
      const working = row ? undefined : measured(claim, claims, telling.own, views, task)
      if (working) settle(claim, 'computed', working)
      else if (doubt) settle(claim, 'unverified', doubt)
    }
  }
}
