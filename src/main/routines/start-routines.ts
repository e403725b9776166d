import type { Database } from 'better-sqlite3'
import type { Routine, RoutineSummary } from '../../shared/routines/routine.ts'
import { messageOf } from '../../shared/text/strings.ts'
import type { Spaces } from '../browser/spaces/spaces.ts'
import type { Models } from '../models/models.ts'
import type { LoginStore } from '../store/safety/login-store.ts'
import type { TaskRunner } from '../tasks/runner/task-runner.ts'
import type { TaskLog } from '../tasks/task-log.ts'
import { practiceRoutines } from './practice.ts'
import { RoutineStore } from './routine-store.ts'
import { Routines } from './routines.ts'
import { Leftovers } from './runs/leftovers.ts'
import { RunStore } from './runs/run-store.ts'
import { Runs } from './runs/runs.ts'
import { Scheduler } from './schedule/scheduler.ts'
import { WatchStore } from './watch/watch-store.ts'
import { Watches } from './watch/watches.ts'

interface RoutineDependencies {
  database: Database
  spaces: Spaces
  logins: LoginStore
  models: Models
  log: TaskLog
  runner: TaskRunner
  practiceUrl: string
  attended: boolean
  changed: () => void
}

export interface RoutineServices {
  routines: Routines
  runs: Runs
  runStore: RunStore
  scheduler: Scheduler
  watches: Watches
  summaryOf: (routine: Routine) => RoutineSummary
}

/** Constructs the routines, their runs and the scheduler, which call each other. */
export function startRoutines(dependencies: RoutineDependencies): RoutineServices {
  const { database, spaces, logins, models, log, runner, practiceUrl, changed } = dependencies
  const store = new RoutineStore(database)
  const runStore = new RunStore(database)
  const leftovers = new Leftovers(spaces)
  const watches = new Watches(new WatchStore(database), runStore, log)
  const runs: Runs = new Runs({
    runner,
    log,
    store: runStore,
    leftovers,
    isAttended: dependencies.attended,
    isWatch: (id) => routines.find(id)?.watch !== undefined,
    logins: () => logins.all(),
    reword: (id, changes) => routines.reword(id, changes),
  })
  const scheduler = new Scheduler(store, (routine) => {
    try {
      runs.start(routine, { isScheduled: true, model: models.open() })
    } catch (error) {
      console.error(`A scheduled run was passed over: ${messageOf(error)}`)
    }
    changed()
  })
  const routines: Routines = new Routines(store, practiceRoutines(practiceUrl), () => {
    scheduler.check()
    changed()
  })

  log.on('event', (task, { type }) => {
    if (type !== 'ended' || !task.routine) return
    leftovers.noteEnd(task)
    const { id } = task.routine
    if (id && task.status === 'done' && runStore.latest(id, 1)[0]?.isScheduled) leftovers.closeThoseOf(id)
    const routine = routines.find(id)
    if (routine?.watch) watches.noteEnd(routine, task)
  })

  const summaryOf = (routine: Routine): RoutineSummary => ({
    ...routine,
    nextRunAt: scheduler.nextRunOf(routine.id),
    lastRun: runStore.latest(routine.id, 1)[0],
    sightings: routine.watch && watches.store.get(routine.id).history.slice(0, 2),
  })
  return { routines, runs, runStore, scheduler, watches, summaryOf }
}
