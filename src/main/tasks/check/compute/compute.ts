// Gives the mark "Computed" to the values that a query or a calculation of the task gave, and to no others.
import { startOfDay } from 'date-fns/startOfDay'
import type { Task } from '../../../../shared/tasks/task.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import { holdsWords } from '../../../../shared/text/words.ts'
import type { Claim, Claims } from '../claims.ts'
import type { View } from '../views.ts'
import { inferDate, namedDay } from './calendar.ts'
import { mentionsIn, otherMeasure, otherRows, otherTotal } from './contradiction.ts'
import { gives, resultsOf, type Result } from './results.ts'
import { doubtAboutCell, measured, numberRows } from './uncomputed.ts'
import { sentenceAround, wordingOf, type Wording } from './wording.ts'

const LATEST_VIEWS = 20
const OF_A_PART =
  /\b(?:(?:this|that|first|second|last|current) page|page \d|(?:first|these|those|top|latest|last) \d+|shown|visible|so far|partial|incomplete|at least|may (?:be more|go on)|could not|unreadable|left out|leav\w+ out|not counting|exclud\w+)\b/i
const LESS =
  /\b(?:less|fewer|cheaper|lower|down|drop\w*|decrease\w*|fell|short|loss|earlier|ago|differ\w*|below|under)\b/i
/** In a task, the word that starts a clause is a command: "Open the orders" does not speak of open ones. */
const COMMANDS = /\S+:\/\/\S+|(?:^|[.!?,;:\n]|\b(?:and|then|please)\b)\s*\p{L}+/giu

function settle(claim: Claim, verdict: 'computed' | 'unverified', note: string, step?: number): void {
  Object.assign(claim, { verdict, note, step, sighting: undefined })
}

/** Whether the text says that it is of a part, or gives the number of rows that were read beside that of all. */
function speaksOfAPart(text: string, { scopes }: Result): boolean {
  const isShare = (rows: number, stated?: number): boolean =>
    new RegExp(`\\b${rows} (?:\\w+ )?(?:out )?of (?:the )?${stated}\\b`).test(text)
  return OF_A_PART.test(text) || scopes.some(({ item: { origin } }) => isShare(origin.rows, origin.stated))
}

/** Why the result does not back a value that has these words, if it does not. */
function objectionTo(result: Result, { own, lead }: Wording, asked: string, everything: string): string | undefined {
  const { flaw, scopes, gaps, working, figure } = result
  if (flaw) return flaw
  // A value with no subject of its own has that of its table, or of the question.
  const misfits = scopes.map((scope) => {
    const subject = [own, lead, asked].find((words) => mentionsIn(words, scope.item.labels).length > 0) ?? own
    return otherRows(scope, subject, everything) ?? (figure === undefined ? undefined : otherMeasure(scope, own))
  })
  if (misfits.length > 0 && misfits.every(Boolean))
    return `The answer speaks of ${misfits[0]}, but ${result.text} = ${working}`
  return gaps.length > 0 && !speaksOfAPart(everything, result)
    ? `${gaps.join(' ')} The answer does not say so.`
    : undefined
}

function withOtherSign(value: Value): Value {
  return { ...value, keys: value.keys.map((key) => key.replace(/^number:(?!-)/, 'number:-')) }
}

/** `doubted` were seen, but only as a number among other words. */
export function compute(claims: Claims, doubted: Set<Claim>, views: View[], task: Task, staleSteps: number): void {
  const { text, prose, tables } = claims
  const steps = task.steps.filter(({ number }) => number > staleSteps)
  const results = resultsOf(steps).toReversed()
  const today = startOfDay(task.steps.at(-1)?.startedAt ?? task.startedAt)
  const question = task.remarks.findLast(({ kind, follows }) => kind === 'typed' && follows)?.text ?? task.text
  const rows = tables.flatMap((table) => table.rows)
  const rowOf = new Map(rows.flatMap((row) => row.cells.flat().map((claim) => [claim, row] as const)))
  const valued = [...prose, ...rowOf.keys()].filter(
    ({ phrase, values }) => !phrase && /number|date/.test(values[0]!.kind),
  )
  const asked = valued.length === 1 ? question.replace(COMMANDS, ' ') : ''
  tables.forEach(numberRows)

  for (const claim of valued) {
    const [value, row] = [claim.values[0]!, rowOf.get(claim)]
    // A cell that was found with the rest of its record is that record's, whatever else has the same value.
    if (claim.verdict === 'computed' || (row && !row.isTotal && claim.verdict !== 'unverified')) continue
    const wording = wordingOf(claims, claim)
    const doubt = row && !row.isTotal ? undefined : doubtAboutCell(claim, wording.own, text)
    const isOpen = claim.verdict === 'unverified' || doubt !== undefined
    const isLess = LESS.test(wording.own)
    const giving = results.filter(
      (each) => gives(each, value) || (isLess && each.figure === undefined && gives(each, withOtherSign(value))),
    )
    const objections = giving.map(
      (result) =>
        objectionTo(result, wording, asked, `${text}\n${question}`) ??
        (row?.isTotal ? otherTotal(claims, claim) : undefined),
    )
    const fitting = giving[objections.indexOf(undefined)]
    // An attached file may hold the same number in any cell.
    const isWeak = isOpen || doubted.has(claim) || (claim.verdict === 'given' && !holdsWords(question, claim.text))
    // A value that a page showed may equal a result by chance, so words that do not fit the result do not count against it.
    if (fitting && (isWeak || claim.verdict === 'found')) settle(claim, 'computed', fitting.working, fitting.step)
    else if (!isWeak) continue
    else if (objections.length > 0) settle(claim, 'unverified', objections[0]!)
    else if (value.kind === 'number') {
      const working = row ? undefined : measured(claim, claims, wording.own, views, task)
      if (working) settle(claim, 'computed', working)
      else if (doubt) settle(claim, 'unverified', doubt)
    } else {
      const named = row ? undefined : namedDay(value, `${sentenceAround(text, claim)} ${task.text}`, today)
      const record = row?.cells.flat().flatMap(({ sighting }) => sighting?.line ?? [])
      if (named) settle(claim, 'computed', named)
      else
        inferDate(
          claim,
          record ??
            views
              .slice(-LATEST_VIEWS)
              .flatMap(({ lines }) => lines)
              .toReversed(),
        )
    }
  }
}
