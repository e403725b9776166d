import type { TaskResult } from '../../shared/result.ts'
import { CHECK_AGAIN, GO_ON, type ResultShape, type Task } from '../../shared/task.ts'
import { clip } from '../../shared/text.ts'
import { checkAnswer } from '../tasks/evidence.ts'
import type { Ending } from './work.ts'

/** Something wrong with an answer, as the model is told it. */
export interface Objection {
  text: string
  /** Set when the task cannot be done while this holds. It is what the user is told. */
  verdict?: string
}

const MOST_LISTED_VALUES = 12

/** When the user asks to check again, what was seen before that proves nothing. */
export function checkedResult(answer: string, task: Task): TaskResult {
  const asked = task.remarks.findLast(({ follows, text }) => follows && text !== GO_ON)
  return checkAnswer(answer, task, asked?.text === CHECK_AGAIN ? asked.afterSteps : 0)
}

/** Code copies a routine's answer from the page. What else it holds, such as a line's number, is Errand's own word. */
export function withoutDoubts(result: TaskResult): TaskResult {
  return { ...result, unverified: [], marks: result.marks?.filter(({ verdict }) => verdict !== 'unverified') }
}

export function objectionsTo({ status, answer }: Ending, task: Task, shape: ResultShape | undefined): Objection[] {
  if (status !== 'done') return []
  const { steps, files } = task
  const { unverified, marks = [] } = checkedResult(answer, task)
  const last = steps.at(-1)
  const listed = unverified.slice(0, MOST_LISTED_VALUES).map((value) => {
    const why = marks.find((mark) => mark.value === value && mark.verdict === 'unverified')?.note
    return clip(value, 80) + (why ? ` (${why})` : '')
  })
  const objections: (Objection | false)[] = [
    !steps.some(({ state, page }) => state === 'ok' && page) && {
      text: 'You have seen no page, so nothing shows that the errand is done.',
      verdict: 'No page was read, so nothing backs this answer.',
    },
    last?.state === 'failed' && { text: 'Your last step failed. If the errand was not done, use status failed.' },
    shape === 'file' &&
      files.length === 0 && {
        text: 'The user asked for a file, and none was saved. Download it, or extract with format csv.',
        verdict: 'You asked for a file, and none was saved.',
      },
    shape === 'table' &&
      files.length === 0 &&
      !/^\s*\|?[ :-]*-[ :-]*\|/m.test(answer) && { text: 'The user asked for a table. Give a Markdown table.' },
    unverified.length > 0 && {
      text: `No page showed: ${listed.join('; ')}. Check or correct these. Keep one only if you worked it out, and say how.`,
    },
  ]
  return objections.filter((objection) => objection !== false)
}

/** The ending once the model has had its one chance to answer the objections. */
export function despite(ending: Ending, objections: Objection[]): Ending {
  const verdict = objections.find((objection) => objection.verdict)?.verdict
  return verdict ? { status: 'failed', answer: `${verdict} The model said:\n\n${ending.answer}` } : ending
}
