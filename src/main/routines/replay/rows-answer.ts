import { toCsv } from '../../../shared/text/csv.ts'
import { asTable, asText } from '../../../shared/text/markdown.ts'
import { count } from '../../../shared/text/strings.ts'
import { settled, type RowRun } from './row-run.ts'
import type { Replay } from './row-runner.ts'

const MOST_SHOWN_ROWS = 50

function statusOf({ status, startedAt, doubt }: RowRun): string {
  if (status === 'waiting') return startedAt === undefined ? 'Not run' : 'Stopped'
  return status === 'failed' ? 'Failed' : doubt ? 'Not confirmed' : 'Done'
}

function resultOf({ status, problem, doubt, found, files, isUnsure }: RowRun): string {
  if (status === 'waiting' && isUnsure) return 'Its last step was begun, and may have happened.'
  return problem ?? [doubt, ...Object.values(found).map(({ plain }) => plain), ...files].filter(Boolean).join('; ')
}

/** Saves each row's result, and gives the tally and the table. `reason` says why the run ended early. */
export async function answerOfRows({ context, rowRuns }: Replay, reason: string | undefined): Promise<string> {
  const names = [...new Set(rowRuns.flatMap(({ values }) => Object.keys(values)))]
  const columns = ['Row', ...names, 'Status', 'Result']
  const rows = rowRuns.map((rowRun) => [
    String(rowRun.row),
    ...names.map((each) => rowRun.values[each] ?? ''),
    statusOf(rowRun),
    resultOf(settled(rowRun, context.task())),
  ])
  const { path } = await context.saveFile(`${context.task().routine!.name} results.csv`, toCsv([columns, ...rows]))
  const having = (status: string): number => rowRuns.filter((rowRun) => statusOf(rowRun) === status).length
  const earlier = rowRuns.filter(({ wasDoneEarlier }) => wasDoneEarlier).length
  const tally = [
    reason && asText(reason),
    `${having('Done')} of ${count(rowRuns.length, 'row')} done.`,
    ...['Failed', 'Not confirmed', 'Stopped', 'Not run'].map(
      (status) => having(status) > 0 && `${having(status)} ${status.toLowerCase()}.`,
    ),
    earlier > 0 && `This run left out ${count(earlier, 'row')} that an earlier one had done.`,
    rowRuns.some(({ status }) => status !== 'done') && 'Going on leaves out the rows that are done.',
  ]
  const shown = rows.slice(0, MOST_SHOWN_ROWS).map((row) => row.map((cell) => cell.slice(0, 300)))
  return [
    tally.filter(Boolean).join(' '),
    asTable({ columns, rows: shown }),
    `Every row's result is in \`${path}\``,
  ].join('\n\n')
}
