import type { Routine } from '../../../shared/routines/routine.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import { clip } from '../../../shared/text/strings.ts'
import { mayCommit } from '../language/instruction.ts'
import { isDay, ownValue } from '../language/placeholders.ts'
import { printInstruction } from '../language/print.ts'
import { placeholdersOf, readProgram, type ProgramLine } from '../language/program.ts'
import { isInstruction } from '../record/step-writer.ts'
import type { RowRun } from '../replay/row-run.ts'
import type { StoredRun } from '../runs/run-store.ts'
import type { ShownStep } from './shown-step.ts'
import { linesShown, NO_STEPS } from './write.ts'

/** The step at which a run of a routine stopped. */
export interface Breakdown {
  task: Task
  routine: Routine
  run: StoredRun
  rowRun: RowRun
  line: ProgramLine
}

/** There is none if the run failed for a reason that showing the step would not mend. */
export function breakdownOf(task: Task, routine?: Routine, run?: StoredRun): Breakdown | undefined {
  if (task.status !== 'failed' || !routine || routine.isPractice || routine.steps !== run?.steps) return undefined
  // The page is that of the row that ran last.
  const [rowRun] = run.rowRuns.toSorted((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0))
  const line = rowRun?.isLost && rowRun.status === 'failed' && readProgram(run.steps).lines[rowRun.next]
  return line ? { task, routine, run, rowRun, line } : undefined
}

/** The routine with the shown steps in place of the one that failed, and the run as it stands now that they are done. */
export function mended(
  { routine, run, rowRun, line }: Breakdown,
  shown: ShownStep[],
): { routine: Routine; run: StoredRun } {
  const known = { ...rowRun.values, ...rowRun.kept }
  const { lines, values } = linesShown(shown, known)
  const instructions = lines.filter(isInstruction)
  if (lines.length === 0) throw new Error(NO_STEPS)
  if (instructions.length < lines.length)
    throw new Error('Errand could not put all of that into words. Cancel, and correct the step in the routine.')
  const old = line.instruction
  const last = instructions.at(-1)!
  if (old.kind === 'line' && last.kind === 'line') last.keepAs = old.keepAs
  if (old.onlyIf) for (const each of instructions) each.onlyIf ??= old.onlyIf

  // Without its parameter, the step would do this one run's record in every later run.
  const used = instructions.flatMap(placeholdersOf).map(({ name }) => name)
  const lost = placeholdersOf(old).find(({ name }) => !isDay(name) && !used.includes(name) && ownValue(known, name))
  if (lost) throw new Error(`The step uses the ${lost.name}. Show it with "${clip(known[lost.name]!, 60)}".`)

  const written = routine.steps.split('\n')
  const lead = written[line.number - 1]!.split(line.text)[0]!
  written[line.number - 1] = instructions.map((each) => lead + printInstruction(each)).join('\n')
  const steps = written.join('\n')

  const index = rowRun.next
  const shifted = (at: number): number => (at > index ? at + instructions.length - 1 : at)
  const committed = instructions.findLastIndex(mayCommit)
  // The run still has to read what the user only pointed at.
  const next = index + instructions.findLastIndex(({ kind }) => kind !== 'line' && kind !== 'table') + 1
  const rowRuns = run.rowRuns.map((each): RowRun => {
    if (each === rowRun)
      return { ...each, status: 'waiting', next, ...(committed >= 0 && { committed: index + committed }) }
    const landing = each.landing && { ...each.landing, next: shifted(each.landing.next) }
    return { ...each, next: shifted(each.next), committed: shifted(each.committed), landing }
  })
  const added = Object.entries(values).filter(([name]) => !Object.hasOwn(known, name))
  return {
    routine: { ...routine, steps, values: { ...routine.values, ...Object.fromEntries(added) } },
    run: { steps, rowRuns },
  }
}
