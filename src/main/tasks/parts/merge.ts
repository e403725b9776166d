// Puts the rows of a task's parts into one table. Code does this, so that no row is lost or retyped.
import type { Nodes } from 'hast'
import { parseAnswer, textOf } from '../../../shared/tasks/answer.ts'
import { PART_WORDS, type Part } from '../../../shared/tasks/part.ts'
import { partsInTable } from '../../../shared/tasks/split-task.ts'
import type { Evidence, Mark, TaskResult } from '../../../shared/tasks/result.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import { checkAnswer } from '../check/check-answer.ts'

const PROBLEM = 'Problem'

interface Span {
  start: number
  end: number
}

/** A bare address would keep the backslashes, so its colon is escaped too. It still becomes a link. */
function asText(text: string): string {
  return text.replace(/[\\|`*_~<[\]&]|:(?=\/\/)/g, '\\$&')
}

function rowsOf({ rows }: Part): string[][] {
  return rows.length > 0 ? rows : [[]]
}

export function tableOf(parts: Part[]): string {
  const columns = [...new Set(parts.flatMap((part) => part.columns.slice(1)))]
  const hasProblem = parts.some(({ problem }) => problem)
  const header = [parts[0]!.columns[0], ...columns, ...(hasProblem ? [PROBLEM] : [])].map(asText)
  const body = parts.flatMap((part) =>
    rowsOf(part).map((row) => [
      asText(part.name),
      ...columns.map((column) => row[part.columns.indexOf(column, 1) - 1] ?? ''),
      ...(hasProblem ? [part.problem ? asText(`${PART_WORDS[part.state]}: ${part.problem}`) : ''] : []),
    ]),
  )
  return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

/** Where each cell of the table's body is, in the terms of a mark. */
function cellSpans(table: string): Span[][] {
  const rows: Span[][] = []
  let offset = 0
  const visit = (node: Nodes): void => {
    if (node.type === 'text') offset += node.value.length
    const start = offset
    const tag = node.type === 'element' && node.tagName
    if (tag === 'tr') rows.push([])
    if ('children' in node) node.children.forEach(visit)
    if (tag === 'td') rows.at(-1)!.push({ start, end: offset })
  }
  visit(parseAnswer(table))
  return rows.slice(1)
}

/** Adds a mark that was made for another result, with the evidence that it cites. */
function cite(mark: Mark, from: Evidence[], evidence: Evidence[]): Mark {
  const cited = from[mark.evidence ?? -1]
  if (cited && !evidence.includes(cited)) evidence.push(cited)
  return { ...mark, evidence: cited && evidence.indexOf(cited) }
}

/** A cell counts as seen only on the pages of its own part, or on those that the task's agent read itself. */
function checkedTable(
  parts: Part[],
  task: Task,
  staleSteps: number,
): Required<Pick<TaskResult, 'answer' | 'evidence' | 'marks'>> {
  const answer = tableOf(parts)
  const spans = cellSpans(answer)
  const hasProblem = parts.some(({ problem }) => problem)
  const evidence: Evidence[] = []
  const marks = parts.flatMap((part) => {
    const rows = spans.splice(0, rowsOf(part).length)
    if (part.rows.length === 0) return []
    const steps = task.steps.filter((step) => step.part === undefined || step.part === part.number)
    const checked = checkAnswer(answer, { ...task, steps }, staleSteps)
    const isFinding = ({ start, verdict, note }: Mark): boolean =>
      rows.some((cells) => {
        const column = cells.findIndex((cell) => cell.start <= start && start < cell.end)
        // A part's name is a label, unless the pages contradict it.
        if (column === 0) return verdict !== 'unverified' || note !== undefined
        return column > 0 && !(hasProblem && column === cells.length - 1)
      })
    return (checked.marks ?? []).filter(isFinding).map((mark) => cite(mark, checked.evidence, evidence))
  })
  return { answer, evidence, marks }
}

/** The result with the table of the task's parts, if it has any. */
export function withPartsTable(result: TaskResult, task: Task, staleSteps = 0): TaskResult {
  const parts = partsInTable(task)
  if (parts.length === 0) return result
  const table = checkedTable(parts, task, staleSteps)
  const textIn = (markdown: string): string => textOf(parseAnswer(markdown))
  // An answer that leaves a block of code open would swallow a table after it.
  const fitsAfter = textIn(`${result.answer}\n\n${table.answer}`).endsWith(textIn(table.answer))
  const [first, second] = fitsAfter ? [result, table] : [table, result]
  const answer = `${first.answer}\n\n${second.answer}`
  const shift = textIn(answer).length - textIn(second.answer).length
  const evidence = [...first.evidence]
  const later = (second.marks ?? []).map((mark) =>
    cite({ ...mark, start: mark.start + shift, end: mark.end + shift }, second.evidence, evidence),
  )
  const doubted = table.marks.filter(({ verdict }) => verdict === 'unverified').map(({ value }) => value)
  const unverified = [...new Set([...result.unverified, ...doubted])]
  return { ...result, answer, evidence, unverified, marks: [...(first.marks ?? []), ...later] }
}
