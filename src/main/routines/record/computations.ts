import { itemOf } from '../../../shared/results/result.ts'
import { MOST_LABELS, type Calculated, type Queried } from '../../../shared/tables/computed.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import { essence, holdsWords } from '../../../shared/text/words.ts'

export interface Computation {
  step: number
  item: Queried | Calculated
}

/** Whether the answer gives the rows that a query picked. A word that many rows have, such as a status, tells none. */
function tellsRows(answer: string, { query, columns, rows, labels, origin }: Queried): boolean {
  const isGrouped = query.does !== 'read'
  const isTelling = columns.map((name, at) => {
    const kinds = labels.filter(({ column }) => column === name).length
    return isGrouped ? at === 0 : kinds === 0 || kinds * 2 > Math.min(origin.rows, MOST_LABELS / 2)
  })
  const isTold = (cell: string, at: number): boolean =>
    isTelling[at]! && essence(cell).length > 1 && holdsWords(answer, cell)
  return rows.length > 0 && rows.filter((row) => row.some(isTold)).length * 2 >= rows.length
}

/** The queries and calculations that the task's answer was made from, in order. Those that led nowhere are left out. */
export function computationsUsed({ steps, result }: Task): Computation[] {
  const { answer, marks = [] } = result!
  const all = steps.flatMap(({ number: step, items }) => {
    const item = itemOf(items, 'queried') ?? itemOf(items, 'calculated')
    return item ? { step, item } : []
  })
  const used = new Set(marks.flatMap(({ step }) => step ?? []))
  const tables = new Set<string>()
  for (const { step, item } of all.toReversed()) {
    if (item.kind === 'calculated') {
      if (used.has(step)) for (const input of item.uses) used.add(input.step)
    } else if (!tables.has(item.origin.name) && tellsRows(answer, item)) {
      // Of the queries that gave the same rows, the answer was written from the last.
      tables.add(item.origin.name)
      used.add(step)
    }
  }
  // An answer such as "None" or "Yes" repeats nothing of the result that it was written from.
  const last = all.at(-1)
  return used.size === 0 && last?.step === steps.length ? [last] : all.filter(({ step }) => used.has(step))
}
