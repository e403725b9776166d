import type { Element } from 'hast'
import { elementsIn, parseAnswer, textOf } from '../../../shared/tasks/answer.ts'
import type { PartOutcome, PartPlan } from '../../../shared/tasks/part.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import type { Ending } from '../runner/task-context.ts'

const MOST_ROWS = 100
const LONGEST_PROBLEM = 300

export function unfinished(state: 'failed' | 'stopped', why: string, rows: string[][] = []): PartOutcome {
  return { state, rows, problem: clip(squash(why), LONGEST_PROBLEM) }
}

/** A cell as the model wrote it, so that its links stay links. */
function sourceOf({ children }: Element, markdown: string): string {
  return markdown.slice(children[0]?.position?.start.offset ?? 0, children.at(-1)?.position?.end.offset ?? 0)
}

/** Where the table has each column. A place is trusted only when the names say nothing against it. */
function placesOf(columns: string[], header: string[]): number[] | undefined {
  const places = columns.map((column) => header.map(essence).indexOf(essence(column)))
  const isInOrder = header.length === columns.length && places.every((place, index) => place < 0 || place === index)
  if (isInOrder) return columns.map((_, index) => index)
  return places.includes(-1) ? undefined : places
}

/** Reads the rows out of a part's answer. */
export function outcomeOf({ status, result: { answer } }: Ending, { columns: [, ...columns] }: PartPlan): PartOutcome {
  const tree = parseAnswer(answer)
  const rows = elementsIn(tree, 'table').flatMap((table) => {
    const [head, ...body] = elementsIn(table, 'tr').map((row) => elementsIn(row, 'th', 'td'))
    const places = placesOf(columns, head!.map(textOf))
    return places ? body.map((cells) => places.map((place) => sourceOf(cells[place]!, answer))) : []
  })
  const prose = elementsIn(tree, 'p', 'li').map(textOf).join(' ')
  const kept = rows.slice(0, MOST_ROWS)
  if (status === 'failed') return unfinished('failed', prose || 'It gave no reason.', kept)
  if (rows.length > MOST_ROWS)
    return unfinished('failed', `Only ${MOST_ROWS} of its ${rows.length} rows are kept.`, kept)
  if (rows.length > 0) return { state: 'done', rows }
  return unfinished('failed', `It did not fill the columns. It said: ${prose || textOf(tree)}`)
}
