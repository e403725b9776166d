import type { Definition, Routine } from '../../shared/routines/routine.ts'
import { withoutSecrets } from '../../shared/secrets/stated.ts'
import type { Task } from '../../shared/tasks/task.ts'
import { clip, count } from '../../shared/text/strings.ts'
import { essence } from '../../shared/text/words.ts'
import { inputsFor } from './runs/inputs.ts'
import { nameOf, ownValue } from './language/placeholders.ts'
import { readProgram, refuseProblems, reviewSteps, reworded } from './language/program.ts'
import { withRenaming } from './renaming.ts'
import { recordTask } from './record/record.ts'
import type { RoutineStore } from './routine-store.ts'
import { exportText, readExport } from './transfer.ts'
import { refuseBadLimit } from './watch/history.ts'

const LONGEST_STEM = 94

/** Keeps a value only for a parameter that the steps have, and never for a secret one. */
function tidied(definition: Definition): Definition {
  const { steps, task } = definition
  const given = Object.fromEntries(Object.entries(definition.values).map(([key, value]) => [nameOf(key), value]))
  const values = readProgram(steps).parameters.flatMap(({ name, isSecret }) => {
    const value = isSecret ? undefined : ownValue(given, name)
    return value ? [[name, value] as const] : []
  })
  const safeTask = withoutSecrets(task)
  return {
    ...definition,
    steps: steps.replace(/\r\n?/g, '\n').trimEnd(),
    task: safeTask,
    values: Object.fromEntries(values),
  }
}

function checked(written: Definition): Definition {
  const definition = tidied(written)
  const { steps, values, schedule, watch } = definition
  refuseProblems(reviewSteps(steps).problems, steps)
  if (watch) refuseBadLimit(watch)
  if (
    watch &&
    !readProgram(steps).lines.some(({ instruction }) => ['line', 'table', 'page'].includes(instruction.kind))
  )
    throw new Error('A watch needs a step that reads something, such as Read "Price: …".')
  // Nobody is there to give a value when a schedule starts it.
  if (schedule && !schedule.paused) inputsFor(readProgram(steps), values, {})
  return definition
}

const namesOf = (routines: Routine[]): Set<string> => new Set(routines.map(({ name }) => nameOf(name)))

/** Numbers the name if it is taken, and adds the result to `taken`. */
function claimName(wanted: string, taken: Set<string>): string {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? wanted : `${clip(wanted, LONGEST_STEM)} (${copy})`
    if (taken.has(nameOf(name))) continue
    taken.add(nameOf(name))
    return name
  }
}

/** The user's routines, and the practice routines. */
export class Routines {
  private own?: Routine[]

  constructor(
    private readonly store: RoutineStore,
    private readonly practice: Routine[],
    private readonly onChange: () => void,
  ) {}

  all(): Routine[] {
    this.own ??= this.store.all().toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }))
    return [...this.own, ...this.practice]
  }

  find(id: string | undefined): Routine | undefined {
    return this.all().find((routine) => routine.id === id)
  }

  /** Finds a routine by its id, or by its name in any case. */
  get(key: string): Routine {
    const alike = this.all().filter(({ name }) => essence(name) === essence(key))
    const exact = alike.find(({ name }) => nameOf(name) === nameOf(key))
    // Names with no letters, such as emoji, all have the same essence, so they must match exactly.
    const routine = this.find(key) ?? exact ?? (alike.length === 1 && essence(key) ? alike[0] : undefined)
    if (!routine) throw new Error(`There is no routine "${clip(key, 100)}". "errand routine list" names them.`)
    return routine
  }

  freeName(wanted: string): string {
    return claimName(wanted, namesOf(this.all()))
  }

  save(written: Definition, id?: string): Routine {
    const before = id === undefined ? undefined : this.changeable(id)
    const definition = checked(before ? withRenaming(written, before) : written)
    if (namesOf(this.all().filter((each) => each !== before)).has(nameOf(definition.name)))
      throw new Error(`There is already a routine named "${definition.name}". Choose another name.`)
    const routine = this.store.put(definition, before?.id)
    // A new schedule counts from now, and has missed nothing.
    if (JSON.stringify(before?.schedule) !== JSON.stringify(routine.schedule))
      this.store.markServed(routine.id, Date.now())
    this.changed()
    return routine
  }

  /** A step that could not be put in words is kept as a line to correct, and the routine does not run until it is. */
  saveTask(task: Task, steps: string | undefined, name?: string): Routine {
    const recorded = recordTask(task, steps)
    const definition = tidied({ ...recorded, profileId: task.profileId, name: this.freeName(name ?? recorded.name) })
    const gist = (each: Definition): string => JSON.stringify([each.steps, each.values, each.task, each.profileId])
    // With no name given, the user only wants to have it.
    const saved = name === undefined && this.all().find((each) => !each.isPractice && gist(each) === gist(definition))
    if (saved) return saved
    const routine = this.store.put(definition)
    this.changed()
    return routine
  }

  reword(id: string, changes: Record<string, string>): void {
    const routine = this.find(id)
    if (!routine || routine.isPractice || Object.keys(changes).length === 0) return
    this.store.put({ ...routine, steps: reworded(routine.steps, changes) }, id)
    this.changed()
  }

  remove(id: string): void {
    this.store.remove(this.changeable(id).id)
    this.changed()
  }

  /** Exports all of the user's own routines when `keys` is empty. */
  export(keys: string[]): string {
    const chosen =
      keys.length > 0 ? keys.map((key) => this.get(key)) : this.all().filter(({ isPractice }) => !isPractice)
    if (chosen.length === 0) throw new Error('There are no routines of your own to export yet.')
    const unfinished = chosen.find(({ steps }) => reviewSteps(steps).problems.length > 0)
    if (unfinished) throw new Error(`"${unfinished.name}" has a step to correct first.`)
    return exportText(chosen)
  }

  /** Imports all or nothing, and replaces no routine. Schedules are paused, so that a file starts nothing by itself. */
  async import(path: string): Promise<string> {
    const read = await readExport(path, ({ schedule, ...rest }) =>
      checked({ ...rest, profileId: undefined, schedule: schedule && { ...schedule, paused: true } }),
    )
    const gist = ({ name, steps, values, task }: Definition): string =>
      JSON.stringify([name.replace(/ \(\d+\)$/, ''), steps, values, task])
    const known = new Set(this.all().map(gist))
    const taken = namesOf(this.all())
    const added = read.filter((each) => !known.has(gist(each)))
    for (const definition of added) definition.name = claimName(definition.name, taken)
    this.store.atomically(() => added.forEach((definition) => this.store.put(definition)))
    this.changed()
    const sentences = [
      `Imported ${count(added.length, 'routine')}.`,
      added.length < read.length && `You have ${count(read.length - added.length, 'routine')} from this file already.`,
      added.some(({ schedule }) => schedule) && 'Schedules are paused until you switch them on.',
    ]
    return sentences.filter(Boolean).join(' ')
  }

  private changeable(key: string): Routine {
    const routine = this.get(key)
    if (routine.isPractice) throw new Error('A practice routine cannot be changed. Save a copy of it instead.')
    return routine
  }

  private changed(): void {
    this.own = undefined
    this.onChange()
  }
}
