import type { TaskResult } from '../../shared/result.ts'
import { count, messageOf } from '../../shared/text.ts'
import type { Desk, Ending } from '../agent/work.ts'
import { toCsv } from '../tasks/csv.ts'
import { required } from './hands.ts'
import { asTable, asText } from './markdown.ts'
import { wayBack, type Pass } from './pass.ts'
import type { Line } from './program.ts'
import { FailedAfter, Walk, type WalkParts } from './walk.ts'

export interface Replay extends Omit<WalkParts, 'desk' | 'save' | 'secrets'> {
  name: string
  passes: Pass[]
  /** For each pass, the secrets that it was given. */
  secrets: (position: number) => WalkParts['secrets']
  /** The Space's page is still as the last pass left it. */
  isPageKept: boolean
  save: (position: number) => void
}

const MOST_FAILURES_IN_A_ROW = 3
const MOST_SHOWN_ROWS = 50

function nameStep({ number, text }: Line): string {
  return `line ${number} (${text})`
}

/** Only the user can tell whether a step that was cut short happened. */
async function resolveDoubt(desk: Desk, pass: Pass, line: Line): Promise<void> {
  const doubt = `The step on ${nameStep(line)} was begun, and may have happened.`
  if (pass.row !== undefined) throw new Error('It was begun before and may have happened, so it was not repeated.')
  const reply = await desk.askUser(`${doubt} Did it? Answer yes to go on after it, or no to do it now.`)
  if (!/^\s*(y|yes|n|no)\W*$/i.test(reply)) throw new Error('It may have happened, so it was not repeated.')
  if (/y/i.test(reply)) Object.assign(pass, { committed: pass.next, next: pass.next + 1 })
  pass.isUnsure = false
}

async function takePass(desk: Desk, replay: Replay, position: number, isPageKept: boolean): Promise<void> {
  const pass = replay.passes[position]!
  const { lines } = replay.program
  const save = (): void => replay.save(position)
  // A row that cannot be tried again keeps the reason that it failed for.
  if (pass.row !== undefined && pass.status === 'failed' && (pass.isUnsure || !wayBack(pass, lines))) return
  try {
    if (pass.isUnsure) await resolveDoubt(desk, pass, lines[pass.next]!)
    if (!isPageKept) {
      const way = wayBack(pass, lines)
      if (!way)
        throw new Error('Its page is gone, and getting back there would repeat a step that may have changed something.')
      if (way.url) required(await desk.act({ action: 'navigate', args: { url: way.url } }))
      pass.next = way.next
    }
    await new Walk({ ...replay, desk, save, secrets: replay.secrets(position) }, pass).finish()
    Object.assign(pass, { status: 'done', problem: undefined })
  } catch (error) {
    desk.signal.throwIfAborted()
    const line = error instanceof FailedAfter ? error.line : (lines[pass.next] ?? lines.at(-1)!)
    Object.assign(pass, { status: 'failed', problem: `Stopped at ${nameStep(line)}. ${messageOf(error)}` })
  }
  save()
}

function answerOf({ found, files, notes, problem }: Pass): string {
  const results = [...Object.values(found).map(({ markdown }) => markdown), ...files.map((path) => `Saved \`${path}\``)]
  const opening = problem ? [asText(problem)] : results.length === 0 ? ['Every step was done.'] : []
  return [...opening, ...results, ...notes.map((note) => `Note: ${asText(note)}`)].join('\n\n')
}

async function answerOfRows(desk: Desk, { name, passes }: Replay): Promise<string> {
  const names = [...new Set(passes.flatMap(({ values }) => Object.keys(values)))]
  const STATUSES = { done: 'Done', failed: 'Failed', waiting: 'Not run' }
  const columns = ['Row', ...names, 'Status', 'Result']
  const rows = passes.map(({ row, values, status, problem, found, files }) => [
    String(row),
    ...names.map((each) => values[each] ?? ''),
    STATUSES[status],
    problem ?? [...Object.values(found).map(({ plain }) => plain), ...files].join('; '),
  ])
  const { path } = await desk.saveFile(`${name} results.csv`, toCsv([columns, ...rows]))
  const having = (status: Pass['status']): number => passes.filter((pass) => pass.status === status).length
  const tally = [
    `${having('done')} of ${count(passes.length, 'row')} done.`,
    having('failed') > 0 && `${having('failed')} failed.`,
    having('waiting') > 0 && `The other ${having('waiting')} were not run, because the last few all failed.`,
    having('done') < passes.length && 'Going on leaves out the rows that are done.',
  ]
  const shown = rows.slice(0, MOST_SHOWN_ROWS).map((row) => row.map((cell) => cell.slice(0, 300)))
  return [
    tally.filter(Boolean).join(' '),
    asTable({ columns, rows: shown }),
    `Every row's result is in \`${path}\``,
  ].join('\n\n')
}

/** Code copies the answer from the page. What else it holds, such as a line's number, is Errand's own word. */
function evidenceFor(desk: Desk, answer: string): TaskResult {
  const result = desk.check(answer)
  return { ...result, unverified: [], marks: result.marks?.filter(({ verdict }) => verdict !== 'unverified') }
}

/** Does the passes that are not done yet. */
export async function replaySteps(desk: Desk, replay: Replay): Promise<Ending> {
  const { passes } = replay
  const isSheet = passes[0]!.row !== undefined
  const waiting = [...passes.keys()].filter((position) => passes[position]!.status === 'waiting')
  const failed = [...passes.keys()].filter((position) => passes[position]!.status === 'failed')
  let failures = 0
  // The row that was interrupted goes first, while its page is there.
  for (const [turn, position] of [...waiting, ...failed].entries()) {
    const pass = passes[position]!
    const isFresh = pass.status === 'waiting'
    await takePass(desk, replay, position, replay.isPageKept && turn === 0 && (isFresh || !isSheet))
    failures = pass.status === 'failed' && isFresh ? failures + 1 : 0
    if (failures === MOST_FAILURES_IN_A_ROW) break
  }
  return {
    status: passes.every(({ status }) => status === 'done') ? 'done' : 'failed',
    result: evidenceFor(desk, isSheet ? await answerOfRows(desk, replay) : answerOf(passes[0]!)),
  }
}
