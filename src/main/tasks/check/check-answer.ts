import type { ClaimedKind } from '../../../shared/lang/language.ts'
import type { Mark, TaskResult } from '../../../shared/tasks/result.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import { checkChanges } from './changes.ts'
import { allOf, claimsIn, type Claim } from './claims.ts'
import { sentenceAround } from './clauses.ts'
import { compute } from './compute/compute.ts'
import { withPickedRows } from './compute/results.ts'
import { Excerpts } from './excerpts.ts'
import { Lookup } from './lookup/lookup.ts'
import { viewsOf } from './views.ts'

const SMALL = 100

/**
 * Looks up each value of the answer in what the pages showed, and in what the task's queries and calculations gave.
 * What the first `staleSteps` showed is no evidence. `did` has the changes that the worker says it made.
 */
export function checkAnswer(answer: string, task: Task, staleSteps = 0, did: ClaimedKind[] = []): TaskResult {
  const paths = [...task.files, ...(task.attachments ?? [])].map(({ path }) => path)
  const claims = claimsIn(answer, paths)
  const allViews = viewsOf(withPickedRows(task.steps))
  const views = allViews.filter(({ step }) => step.number > staleSteps)
  const lookup = new Lookup(task, allViews, claims, staleSteps)

  for (const table of claims.tables) for (const row of table.rows) lookup.inRow(row, table)
  claims.prose = claims.prose.flatMap((claim) => lookup.wholeOrPieces(claim))
  // Some page shows nearly every small number, so a count is better explained by counting.
  const doubted = new Set<Claim>()
  for (const claim of claims.prose) {
    const isInContext = lookup.inProse(claim, sentenceAround(claims.text, claim))
    if (!isInContext && !claim.phrase && claim.values[0]!.number! < SMALL && !claim.values[0]!.unit) doubted.add(claim)
  }
  compute(claims, doubted, views, task, staleSteps)
  claims.prose.push(...lookup.misplaced(claims.prose))

  const excerpts = new Excerpts()
  const marks = allOf(claims).map((claim): Mark => {
    const { text: value, start, end, verdict, sighting, note, step } = claim
    const shown = sighting?.value?.text
    const evidence = sighting && excerpts.cite(claim, sighting)
    return { value, start, end, verdict, evidence, shown: shown === value ? undefined : shown, note, step }
  })
  const unverified = [...new Set(marks.filter(({ verdict }) => verdict === 'unverified').map(({ value }) => value))]
  return { answer, evidence: excerpts.withLatest(views), unverified, marks, ...checkChanges(claims, task, did) }
}
