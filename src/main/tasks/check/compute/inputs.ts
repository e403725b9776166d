// Finds where the inputs of a calculation came from.
import type { Task } from '../../../../shared/tasks/task.ts'
import { numberNamed } from '../../../../shared/text/dates/relative.ts'
import { wordsIn } from '../../../../shared/text/words.ts'
import type { SourceFinder } from '../../compute/calculate.ts'
import type { Claim } from '../claims.ts'
import { Lookup } from '../lookup/lookup.ts'
import { viewsOf } from '../views.ts'
import { gives, resultsOf, withPickedRows } from './results.ts'

/** An input counts by the same rules as a value of an answer. What the first `staleSteps` showed does not. */
export function sourcesIn(task: Task, staleSteps: number): SourceFinder {
  const results = resultsOf(task.steps.filter(({ number }) => number > staleSteps)).filter(({ flaw }) => !flaw)
  const views = viewsOf(withPickedRows(task.steps))
  const spelled = wordsIn([task, ...task.remarks].map(({ text }) => text).join(' ')).map(numberNamed)
  return (value) => {
    const claim: Claim = {
      start: value.start,
      end: value.end,
      text: value.text,
      values: [value],
      verdict: 'unverified',
    }
    new Lookup(task, views, { text: '', prose: [claim], tables: [], lists: [], struck: [] }, staleSteps).inProse(
      claim,
      '',
    )
    // A result comes first, since it may be of a part, unless the value only rounds to it and is known exactly.
    const giving = results.filter((result) => gives(result, value))
    const exact = giving.find((result) => gives({ ...result, mayRound: false }, value))
    const result =
      exact ?? (claim.verdict === 'unverified' ? giving.find(({ text }) => text.includes(value.text)) : undefined)
    if (result) return { shown: result, result }
    // Typing a number into a page must not make it a known one.
    if (claim.verdict === 'found' || claim.verdict === 'given') return { shown: claim.sighting?.value }
    return value.number !== undefined && spelled.includes(value.number) ? {} : undefined
  }
}
