// Tells when the rows that a task saw are known to be only a part of their table.
import { itemOf, leavesRowsOut } from '../../../../shared/results/result.ts'
import { readCounts } from '../../../../shared/text/list-counts.ts'
import type { SeenLine, View } from '../views.ts'

const LONGEST_CAPTION = 200
const OF_A_PART =
  /\b(?:(?:this|that|first|second|last|current) page|page \d|(?:first|these|those|top|latest|last) \d+|\d+ (?:\w+ )?(?:of|out of) (?:the )?\d|shown|visible|so far|partial|incomplete|at least)\b/i

/** Whether an answer, or the task that it answers, is expressly about a part of a list. */
export function speaksOfAPart(text: string): boolean {
  return OF_A_PART.test(text)
}

export function describePart(rows: number, total: number | undefined): string {
  const share = total ? `${rows} of the table’s ${total} rows` : `${rows} rows of a table that goes on`
  return `It covers only ${share}`
}

/** What a step showed of its table's size: by `extract`'s own account, or else by the page's words. */
function sizeIn({ step, lines }: View, header: SeenLine): { total?: number; goesOn: boolean } {
  const table = itemOf(step.items, 'table')
  if (table) return { total: Math.max(table.rows, table.coverage.stated ?? 0), goesOn: leavesRowsOut(table.coverage) }
  // With two tables on a page, a count may be the other's.
  if (lines.some((line) => line.header && line.header.text !== header.text)) return { goesOn: false }
  const texts = lines.filter(({ kind, text }) => kind === 'text' && text.length < LONGEST_CAPTION)
  const topic = lines.filter(({ kind }) => kind === 'title' || kind === 'heading').map(({ cells }) => cells[0]!.text)
  const captions = texts.map(({ text }) => ({ text: text.replaceAll('"', '|'), inPager: false }))
  const { total, mentions, pages = 1 } = readCounts(captions, undefined, topic.join(' '))
  return { total: total ?? mentions[0], goesOn: pages > 1 }
}

/** Says what part of their table the rows are, unless they may be all of it. `views` are those that showed them. */
export function partOf(rows: SeenLine[], views: View[]): string | undefined {
  const sizes = views.map((view) => sizeIn(view, rows[0]!.header!))
  const total = sizes.find((size) => (size.total ?? 0) > rows.length)?.total
  return total || (sizes.length === 1 && sizes[0]!.goesOn) ? describePart(rows.length, total) : undefined
}
