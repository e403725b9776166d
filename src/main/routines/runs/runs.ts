import { createHash, hash } from 'node:crypto'
import { createReadStream, existsSync } from 'node:fs'
import { basename } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { webAddress } from '../../../shared/browser/addresses.ts'
import type { Definition, Routine, SheetPreview } from '../../../shared/routines/routine.ts'
import { DEFAULT_PROFILE } from '../../../shared/browser/space.ts'
import { MAX_TASK_LENGTH, type Task } from '../../../shared/tasks/task.ts'
import { clip, count } from '../../../shared/text/strings.ts'
import type { TaskRunner } from '../../tasks/runner/task-runner.ts'
import type { TaskRequest, Worker } from '../../tasks/runner/task-context.ts'
import type { Model } from '../../models/model.ts'

import type { TaskLog } from '../../tasks/task-log.ts'
import { inputsFor, inputsFromSheet, named, type Inputs } from './inputs.ts'
import { addressOf } from '../language/instruction.ts'
import type { Leftovers } from './leftovers.ts'
import { newRowRun, settled, withRounds, withStatus, type RowRun } from '../replay/row-run.ts'
import { ownValue, replacePlaceholders, type Values } from '../language/placeholders.ts'
import { readProgram, refuseProblems, withSecretsApart, type Program } from '../language/program.ts'
import { runLoop } from '../replay/loops.ts'
import { replaySteps } from '../replay/replay.ts'
import type { Replay } from '../replay/row-runner.ts'
import { asTrial, TRIAL_RULES } from '../teach/trial.ts'
import { takenOver, withProgress } from './rows-left.ts'
import type { RunStore } from './run-store.ts'

/** What a task has for its model while only steps have worked on it. */
const ROUTINE_WORKER = 'Routine'

export interface RunDependencies extends Pick<Replay, 'logins' | 'isAttended'> {
  runner: TaskRunner
  log: TaskLog
  store: RunStore
  leftovers: Leftovers
  isWatch: (routineId: string | undefined) => boolean
  /** Keeps what a model healed in a run that then succeeded, so that the next run needs no model. */
  reword: (routineId: string, steps: Record<string, string>) => void
}

export interface RunOptions {
  values?: Values
  /** It heals steps, unless it would have to be downloaded first. */
  model: Model
  isScheduled?: boolean
}

interface Launch extends RunOptions {
  routine?: Routine
  program: Program
  inputs: Inputs[]
  rowRuns?: RowRun[]
  request: TaskRequest
  isTrial?: boolean
}

const TYPED_STEPS = 'Steps'

function programOf(steps: string, hasPage = false): Program {
  const program = readProgram(steps, hasPage)
  refuseProblems(program.problems, steps)
  return program
}

/** The sites of the Open steps, as far as they are known before the run. */
function addressesOf({ lines }: Program, inputs: Inputs[]): string[] {
  const templates = lines.flatMap(({ instruction }) => addressOf(instruction) ?? [])
  const origins = inputs.flatMap(({ values }) =>
    templates.flatMap((url) => {
      const address = webAddress(replacePlaceholders(url, ({ name }) => ownValue(values, name) ?? ''))
      return address ? new URL(address).origin : []
    }),
  )
  return [...new Set(origins)]
}

function describeRun({ name, task }: Routine, values: Values): string {
  const said = new Set<string>()
  const text = replacePlaceholders(task, (each) => (said.add(each.name), ownValue(values, each.name) ?? each.name))
  const others = Object.entries(values).flatMap(([key, value]) => (said.has(key) ? [] : `${key}: ${clip(value, 80)}`))
  return clip([text.trim() || name, ...others].join('\n'), MAX_TASK_LENGTH - 1)
}

async function digestOf(rowRuns: RowRun[]): Promise<string> {
  const digest = createHash('sha256')
  for (const { found, files } of rowRuns.flatMap(withRounds)) {
    digest.update(JSON.stringify(Object.values(found).map(({ plain }) => plain)))
    for (const path of files) await pipeline(createReadStream(path), digest, { end: false }).catch(() => {})
  }
  return digest.digest('hex')
}

/** The rows as their file has them now. If the file is gone, they stay as they were. */
async function corrected(rowRuns: RowRun[], routine: Routine | undefined, program: Program): Promise<RowRun[]> {
  const { sheet, values } = rowRuns[0]!
  if (!sheet || !routine || !existsSync(sheet)) return rowRuns
  // A value that differs between the rows must come from a column again.
  const shared = Object.entries(values).filter(([name, value]) => rowRuns.every((each) => each.values[name] === value))
  const { rows } = await inputsFromSheet(sheet, routine, program, Object.fromEntries(shared))
  const now = withProgress(sheet, rows, rowRuns)
  const [changed] = withStatus(now.gone, 'done')
  if (!changed) return now.rowRuns
  throw new Error(
    `Row ${changed.row} of ${basename(sheet)} was done, and has been changed or removed since. Put it back, or run the routine with the file as it is now.`,
  )
}

/** Starts runs of steps as tasks, and lets them go on. Whatever is wrong is thrown before anything runs. */
export class Runs {
  constructor(private readonly dependencies: RunDependencies) {}

  start(routine: Routine, options: RunOptions): Task {
    const program = programOf(routine.steps)
    const inputs = inputsFor(program, routine.values, named(program, options.values ?? {}))
    const request = { text: describeRun(routine, inputs.values) }
    return this.launch({ routine, program, inputs: [inputs], request, ...options })
  }

  startTyped(request: TaskRequest, model: Model): Task {
    const hasPage = request.tabId !== undefined
    programOf(request.text, hasPage)
    const { steps, secrets } = withSecretsApart(request.text.trim())
    const program = programOf(steps, hasPage)
    const inputs = [inputsFor(program, {}, secrets)]
    return this.launch({ program, inputs, request: { ...request, text: steps }, model })
  }

  /** Runs steps that need not be saved, and stops before the first change. */
  startTrial({ name, steps, values, profileId = DEFAULT_PROFILE }: Definition, model: Model): Task {
    const program = programOf(steps)
    const request = { text: `Trial of ${name}`, profileId }
    return this.launch({ program, inputs: [inputsFor(program, values, {})], request, model, isTrial: true })
  }

  async previewSheet(routine: Routine, path: string, given: Values = {}): Promise<SheetPreview> {
    const { columns, rowRuns } = await this.readSheet(routine, path, given, false)
    return { path, name: basename(path), rows: rowRuns.length, done: withStatus(rowRuns, 'done').length, columns }
  }

  /** Unless it is told to do them all `again`, it leaves out the rows that an unfinished run has done. */
  async startSheet(routine: Routine, path: string, again: boolean, options: RunOptions): Promise<Task> {
    const { program, rows: inputs, rowRuns } = await this.readSheet(routine, path, options.values ?? {}, again)
    const done = withStatus(rowRuns, 'done').length
    if (done === rowRuns.length)
      throw new Error(`The last run has done every row of ${basename(path)}. To repeat them all, add --again.`)
    const earlier = done > 0 ? `, of which an earlier run has done ${done}` : ''
    const request = { text: `${routine.name}: ${count(inputs.length, 'row')} of ${basename(path)}${earlier}` }
    return this.launch({ routine, program, inputs, rowRuns, request, ...options })
  }

  /** `routine` is the run's routine as it is now, so that the step that failed can be corrected first. */
  async resume(taskId: string, routine: Routine | undefined, model: Model): Promise<Task> {
    const { store, log, runner, leftovers } = this.dependencies
    const task = log.get(taskId)
    const run = store.find(taskId)!
    if (run.rowRuns.every(({ status }) => status === 'done')) throw new Error('This run has no steps left to do.')
    this.refuseOverlap(routine)
    if (routine && run.rowRuns[0]!.row !== undefined && store.latestSheet(routine.id) !== taskId)
      throw new Error('A later run has taken over from this one. Let that one go on.')
    const earlier = run.rowRuns.map((rowRun) => settled(rowRun, task))
    const unfinished = earlier.filter(({ status }) => status !== 'done').flatMap(withRounds)
    const reached = Math.max(
      ...unfinished.map(({ status, next }) => (status === 'done' ? 0 : next)),
      ...unfinished.flatMap(({ loops = {} }) => Object.keys(loops).map((index) => Number(index) + 1)),
    )
    const doneIn = (steps: string): string =>
      readProgram(steps, true)
        .lines.slice(0, reached)
        .map(({ text, within }) => `${within.length} ${text}`)
        .join('\n')
    const steps = routine && doneIn(routine.steps) === doneIn(run.steps) ? routine.steps : run.steps
    const program = programOf(steps, true)
    for (const rowRun of earlier) rowRun.values = inputsFor(program, routine?.values ?? {}, rowRun.values).values
    const rowRuns = await corrected(earlier, routine, program)
    this.refuseOverlap(routine)

    const worker = this.worker(task.routine!, { program, rowRuns, secrets: [] }, model, leftovers.isAsLeft(task))
    const resumed = runner.resume(taskId, worker)
    store.replace(taskId, { steps, rowRuns })
    return resumed
  }

  hasPageOf(task: Task): boolean {
    return this.dependencies.leftovers.isAsLeft(task)
  }

  private async readSheet(
    routine: Routine,
    path: string,
    given: Values,
    again: boolean,
  ): Promise<{ program: Program; columns: string[]; rows: Inputs[]; rowRuns: RowRun[] }> {
    const { store, log } = this.dependencies
    const program = programOf(routine.steps)
    const sheet = await inputsFromSheet(path, routine, program, named(program, given))
    const lastId = again ? undefined : store.latestSheet(routine.id)
    const last = lastId ? store.find(lastId)! : undefined
    const task = last?.rowRuns.some(({ status }) => status !== 'done') && log.get(lastId!)
    const earlier = task
      ? last!.rowRuns.map((each) => takenOver(settled(each, task), last!.steps !== routine.steps))
      : []
    return { ...sheet, program, rowRuns: withProgress(path, sheet.rows, earlier).rowRuns }
  }

  private refuseOverlap(routine: Routine | undefined): void {
    const active = routine && this.dependencies.store.activeTask(routine.id)
    if (active) throw new Error(`"${routine.name}" is running already, as task ${active}. Wait for it, or stop it.`)
  }

  private launch({ routine, program, inputs, request, isScheduled = false, ...rest }: Launch): Task {
    const { runner, store, leftovers } = this.dependencies
    this.refuseOverlap(routine)
    const rowRuns = rest.rowRuns ?? inputs.map(({ values, row }) => newRowRun(values, row))
    const secrets = inputs.map((each) => each.secrets)
    const whole = {
      // A routine keeps to its own profile, whichever the user is looking at.
      profileId: routine && (routine.profileId ?? DEFAULT_PROFILE),
      ...request,
      rules: rest.isTrial ? TRIAL_RULES : (routine?.task ?? ''),
      takesSecret: program.secretNames.size > 0,
      addresses: addressesOf(program, inputs),
      secrets: secrets.flatMap((each) => Object.values(each)),
    }
    const origin = { id: routine?.id, name: routine?.name ?? TYPED_STEPS }
    const worker = this.worker(origin, { program, rowRuns, secrets }, rest.model, !rest.rowRuns)
    const task = runner.start(whole, rest.isTrial ? asTrial(worker) : worker)
    const inputsDigest = hash('sha256', JSON.stringify(inputs.map(({ values }) => values)))
    store.add(task.id, { routineId: routine?.id, steps: program.steps, isScheduled, inputsDigest, rowRuns })
    if (routine) leftovers.closeThoseOf(routine.id)
    return task
  }

  private worker(
    routine: NonNullable<Worker['routine']>,
    run: Pick<Replay, 'program' | 'rowRuns' | 'secrets'>,
    healer: Model,
    isPageKept: boolean,
  ): Worker {
    const { store, logins, isAttended, isWatch, reword, leftovers } = this.dependencies
    return {
      name: ROUTINE_WORKER,
      modelHost: healer.host,
      routine,
      async work(context) {
        const { id } = context.task()
        const replay: Replay = {
          ...run,
          context,
          asked: new Map(),
          logins,
          isAttended,
          // Another line that a model took for the watched one would pass for a change.
          model: () => (healer.needsDownload || isWatch(routine.id) ? undefined : healer),
          save: (rowRun) => store.saveRowRun(id, rowRun),
          addRounds: (rowRun, index, rounds) => store.addRounds(id, rowRun, index, rounds),
          runLoop,
          wasTouched: (since) => leftovers.wasTouched(context.task(), since),
          wasPosted: () => leftovers.wasPosted(context.task()),
        }
        const ending = await replaySteps(replay, isPageKept)
        if (!routine.id || ending.status !== 'done') return ending
        store.saveResult(id, await digestOf(replay.rowRuns))
        reword(routine.id, replay.rowRuns[0]!.reworded)
        return ending
      },
    }
  }
}
