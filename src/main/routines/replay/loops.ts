// Runs a loop. Each round has a progress of its own, so going on repeats none, however the run was cut short.
import { hash } from 'node:crypto'
import { asText } from '../../../shared/text/markdown.ts'
import { count } from '../../../shared/text/strings.ts'
import type { Loop } from '../language/instruction.ts'
import { ListLoop, openTabs } from './list-loop.ts'
import { listingFor } from './loop-listing.ts'
import { wholePage } from './read-lines.ts'
import { hasCommitted, landingAfter, newRowRun, withRounds, type RowRun } from './row-run.ts'
import type { RowRunner, Scope } from './row-runner.ts'
import { RoundFailed, runRow, runRows, type Rows } from './rows.ts'

const USUAL_MOST_TIMES = 100
const MOST_SIGHTINGS = 3
const MOST_ROUNDS_OF_A_RUN = 20_000

function add({ replay, rowRun }: RowRunner, rounds: RowRun[]): void {
  if (replay.rowRuns.flatMap(withRounds).length + rounds.length > MOST_ROUNDS_OF_A_RUN)
    throw new Error('The loops of one run go round at most 20,000 times in all. Split the work into several runs.')
  rowRun.loops![rowRun.next]!.rounds.push(...rounds)
  replay.addRounds(rowRun, rowRun.next, rounds)
}

async function overList(outer: RowRunner, loop: Exclude<Loop, { kind: 'repeat' }>, isPageKept: boolean): Promise<void> {
  const { replay, rowRun, scope } = outer
  const { context } = replay
  const isNew = !rowRun.loops?.[rowRun.next]
  if (isNew) {
    // An address that answered a form has no landing, and opening it could send that form again.
    const here = context.task().steps.findLast(({ page }) => page)?.page!.url
    const mayOpen = rowRun.landing !== undefined || (rowRun.committed < 0 && !(await replay.wasPosted()))
    const { rounds, nothing, ...listed } = await listingFor(outer, outer.filled(loop))
    if (rounds.length === 0) {
      const plain = `${nothing}, so the loop on line ${replay.program.lines[rowRun.next]!.number} did nothing.`
      return void (rowRun.found[rowRun.next] = { plain, markdown: asText(plain) })
    }
    const begun = { ...listed, rounds: [], url: mayOpen ? here : undefined, tabs: await openTabs(outer) }
    rowRun.loops = { ...rowRun.loops, [rowRun.next]: begun }
    delete rowRun.found[rowRun.next]
    try {
      add(outer, rounds)
    } catch (error) {
      // A loop with no rounds would pass for a finished one.
      delete rowRun.loops[rowRun.next]
      throw error
    }
  }
  const run = rowRun.loops![rowRun.next]!
  const reason = await runRows(replay, new ListLoop(outer, run, isNew || isPageKept), isNew || isPageKept)
  context.beginRow(scope.name, true)
  const left = run.rounds.filter(({ status }) => status !== 'done').length
  if (left > 0) throw new Error(reason ?? `${count(left, 'row')} of ${run.rounds.length} could not be done.`)
}

async function repeat(outer: RowRunner, loop: Extract<Loop, { kind: 'repeat' }>, isPageKept: boolean): Promise<void> {
  const { replay, rowRun, scope } = outer
  const { checks, goesOn, mostTimes = USUAL_MOST_TIMES } = loop
  const [start, { end }] = [rowRun.next + 1, replay.program.lines[rowRun.next]!]
  const { rounds } = ((rowRun.loops ??= {})[rowRun.next] ??= { rounds: [] })
  const scopeOf = (): Scope => ({ ...scope, start, end, values: outer.values, now: outer.now })
  const rows: Rows = { rowRuns: rounds, start, end, scopeOf }
  // Steps that wait are meant to see the same page many times.
  const waits = replay.program.lines.slice(start, end).some(({ instruction }) => instruction.kind === 'pause')
  const sightings = new Map<string, number>()
  for (let times = 0; ; times++) {
    const last = rounds.at(-1)
    if (last?.status === 'done') Object.assign(rowRun.kept, last.kept)
    const isMidway = last && last.status !== 'done' && (hasCommitted(last) || (isPageKept && last.next > start))
    if (!isMidway) {
      if ((await outer.holds(checks)) === (goesOn === 'until')) return
      if (times === mostTimes)
        throw new Error(
          `It had not ended after ${count(times, 'time')} round. To allow more, end its line as in "…, at most 500 times:".`,
        )
      const page = waits
        ? String(times)
        : hash('sha1', (await wholePage(outer.executor)).map(({ text }) => text).join('\n'))
      if (sightings.set(page, (sightings.get(page) ?? 0) + 1).get(page) === MOST_SIGHTINGS)
        throw new Error('Its steps keep leading to the same page, so it would never end.')
      if (!last || last.status === 'done') add(outer, [newRowRun({}, rowRun.row, start)])
    }
    const round = rounds.at(-1)!
    await runRow(replay, rows, round, isPageKept || round !== last)
    if (round.status === 'failed') throw new RoundFailed(round.problem)
  }
}

export async function runLoop(outer: RowRunner, isPageKept: boolean): Promise<void> {
  const { rowRun, replay } = outer
  const { instruction, end } = replay.program.lines[rowRun.next]!
  const loop = instruction as Loop
  await (loop.kind === 'repeat' ? repeat(outer, loop, isPageKept) : overList(outer, loop, isPageKept))
  const rounds = rowRun.loops?.[rowRun.next]?.rounds ?? []
  if (!rounds.some(hasCommitted)) return
  const latest = rounds.reduce((a, b) => ((b.startedAt ?? 0) >= (a.startedAt ?? 0) ? b : a))
  Object.assign(rowRun, { committed: end - 1, next: end, landing: landingAfter(latest, end) })
}
