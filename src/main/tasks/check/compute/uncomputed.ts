// Numbers that need no query, and numbers of a page that cannot stand in for one.
import { itemOf, leavesRowsOut } from '../../../../shared/results/result.ts'
import type { Task } from '../../../../shared/tasks/task.ts'
import { namesTotal } from '../../../../shared/tasks/answer.ts'
import type { Label } from '../../../../shared/tables/computed.ts'
import type { Claim, Claims, Table } from '../claims.ts'
import type { SeenLine, View } from '../views.ts'
import { mentionsIn } from './contradiction.ts'

const LATEST_VIEWS = 20

/** A first column of 1, 2, 3 numbers the rows. */
export function numberRows({ rows }: Table): void {
  const firsts = rows.filter(({ isTotal }) => !isTotal).map(({ cells }) => cells[0]![0])
  if (!firsts.every((claim, index) => claim?.text === String(index + 1))) return
  if (firsts.every((claim) => claim!.verdict === 'found')) return
  for (const claim of firsts)
    Object.assign(claim!, { verdict: 'computed', note: 'The number of its row', sighting: undefined })
}

/** The words in the rows' cells that some of the rows have and others lack. */
export function labelsIn(rows: SeenLine[]): Label[] {
  const labels = new Map<string, Label & { rows: number }>()
  for (const { cells, header } of rows)
    for (const [at, { text, values }] of cells.entries()) {
      if (values.length > 0 || !/\p{L}{2}/u.test(text) || namesTotal(text)) continue
      labels.set(text, { column: header?.cells[at]?.text ?? '', text, rows: (labels.get(text)?.rows ?? 0) + 1 })
    }
  return [...labels.values()].filter((label) => label.rows < rows.length)
}

/**
 * Why a number that a table showed is not what the words say. A row of totals is of every row, and a cell that
 * happens to hold 4 does not show that "4 are unpaid".
 */
export function doubtAboutCell(
  { sighting, values: [value], end }: Claim,
  words: string,
  text: string,
): string | undefined {
  const line = sighting?.line
  if (line?.kind !== 'row' || value!.kind !== 'number') return undefined
  const isTotal = ({ cells }: SeenLine): boolean => namesTotal(cells.find((cell) => cell.text)?.text ?? '')
  const header = line.header ?? (isTotal(line) ? line.view.lines[line.index - 1]?.header : undefined)
  const records = line.view.lines.filter((other) => header && other.header === header && !isTotal(other))
  const labels = labelsIn(records)
  if (isTotal(line)) {
    const [mention, other] = mentionsIn(words, labels)
    const { text: label = '' } = labels[mention?.labels[0] ?? -1] ?? {}
    const isOfAPart = label && !other && !line.text.toLowerCase().includes(label.toLowerCase())
    return isOfAPart ? `The page gave it as the total of all its rows, and the answer speaks of “${label}”.` : undefined
  }
  if (value!.unit || value!.decimals !== 0 || value!.number! >= 100) return undefined
  const following = /^(?: \p{L}+){1,4}/u.exec(text.slice(end))?.[0] ?? ''
  const label = labels[mentionsIn(following, labels)[0]?.labels[0] ?? -1]
  const having = records.filter(({ cells }) => cells.some((cell) => cell.text === label?.text))
  // "Order 4 is unpaid" and "Mugs: 4, not paid" are about the cell's own record.
  const isNamed = /[\p{L}#] ?$/u.test(
    text.slice(0, value!.start).replace(/\b(?:are|is|were|have|has|only|just|found|and|with|of|the)\s$/i, '. '),
  )
  const isOfRecord = isNamed || (having.length === 1 && having[0] === line) || mentionsIn(words, labels).length > 1
  return label && !isOfRecord
    ? 'A cell holds this number, but no page or result gave it as a count of rows.'
    : undefined
}

/** Whether a bare whole number was seen only in a cell whose column and record the words say nothing of. */
export function isStrayCell({ sighting, values: [value] }: Claim, words: string): boolean {
  if (!sighting?.line.header || value!.unit || value!.decimals !== 0 || value!.number! >= 100) return false
  const { line, column } = sighting
  const others = line.view.lines.filter((other) => other !== line && other.header === line.header)
  const own = line.cells.filter(
    ({ text }, at) => at !== column && !others.some(({ cells }) => cells[at]!.text === text),
  )
  const names = [line.header!.cells[column]!, ...own].map(({ text }) => ({ column: '', text }))
  return (
    mentionsIn(
      words,
      names.filter(({ text }) => /\S\S/.test(text)),
    ).length === 0
  )
}

/** The working of a number that Errand measured itself, or that counts the table or the list which it introduces. */
export function measured(claim: Claim, claims: Claims, words: string, views: View[], task: Task): string | undefined {
  const { number, unit } = claim.values[0]!
  if (unit)
    return unit === 'byte' && task.files.some(({ bytes }) => bytes === number)
      ? 'The size of the saved file'
      : undefined
  const rows = views.slice(-LATEST_VIEWS).flatMap(({ lines }) => lines.filter(({ header }) => header))
  if (mentionsIn(words, labelsIn(rows)).length > 0) return undefined

  const after = claims.text.slice(claim.end)
  const reading = views.findLast(({ step }) => itemOf(step.items, 'table')?.rows === number)?.step
  const isOfRead = /\b(?:saved|read|exported|extracted|file)\b/i.test(words)
  if (reading && /^ rows?\b/.test(after) && (isOfRead || !leavesRowsOut(itemOf(reading.items, 'table')!.coverage)))
    return `The number of rows read in step ${reading.number}`

  const introduction = /^[^\n.\d]*:\s*/.exec(after)
  const next = claim.end + (introduction?.[0].length ?? NaN)
  const follows = ({ start }: { start: number }): boolean => start > claim.end && start <= next
  if (claims.lists.find(([first]) => first && follows(first))?.length === number)
    return 'The number of items in the list below'
  const listed = claims.tables.find(follows)?.rows.filter(({ isTotal }) => !isTotal)
  return listed?.length === number ? 'The number of rows in the table below' : undefined
}
