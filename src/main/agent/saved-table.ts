import { cellsOf, elementsIn, parseAnswer } from '../../shared/tasks/answer.ts'
import type { TableFormat } from '../../shared/tasks/files.ts'
import { tableFile } from '../store/table-file.ts'
import { fileNameFor } from '../tasks/export/export.ts'
import type { TaskContext } from '../tasks/runner/task-context.ts'

function formatAskedFor({ said, isQuestion }: TaskContext): TableFormat | undefined {
  // A table of the model's is no stand-in for a site's own file.
  if (!isQuestion && /\b(?:download|export)/i.test(said)) return undefined
  if (/\b(?:as|to|into|an?) (?:an? )?csv\b/i.test(said)) return isQuestion ? 'csv' : undefined
  return /\b(?:excel|xlsx|spreadsheet)\b/i.test(said) ? 'xlsx' : undefined
}

/** When the user asked for a spreadsheet and none was saved, gives a way to save the answer's first table as one. */
export function tableSaver(context: TaskContext, answer: string): (() => Promise<unknown>) | undefined {
  const { files } = context.task()
  const format = context.shape === 'file' && files.length === 0 ? formatAskedFor(context) : undefined
  const table = format && elementsIn(parseAnswer(answer), 'table')[0]
  if (!format || !table) return undefined
  return async () =>
    context.saveFile(fileNameFor(context.task(), format), await tableFile(cellsOf(elementsIn(table, 'tr')), format))
}
