import type { Routine } from '../../../shared/routines/routine.ts'
import type { RoutineStore } from '../routine-store.ts'
import { dueAt } from './schedule.ts'

// The wait is short, because timers stop while the computer sleeps and do not notice a changed clock.
const LONGEST_NAP_MS = 30_000

/** Starts each routine when its time has come. */
export class Scheduler {
  private timer?: NodeJS.Timeout
  private due = new Map<string, number>()

  constructor(
    private readonly store: Pick<RoutineStore, 'scheduled' | 'markServed'>,
    private readonly start: (routine: Routine) => void,
  ) {}

  get hasSchedules(): boolean {
    return this.store.scheduled().length > 0
  }

  nextRunOf(id: string): number | undefined {
    return this.due.get(id)
  }

  /** Starts what is due, and waits for the next. Call it when a schedule has changed. */
  check(): void {
    const now = Date.now()
    const due = new Map<string, number>()
    for (const { routine, servedAt } of this.store.scheduled()) {
      const schedule = routine.schedule!
      const known = this.due.get(routine.id) ?? Infinity
      const isDue = dueAt(schedule, servedAt, now) <= now || (servedAt > now && known <= now)
      // This comes first, so that a run which crashes Errand is not started again at every start.
      if (isDue) this.store.markServed(routine.id, now)
      due.set(routine.id, dueAt(schedule, isDue ? now : servedAt, now))
      if (isDue) this.start(routine)
    }
    this.due = due
    this.stop()
    const nap = Math.min(LONGEST_NAP_MS, ...[...due.values()].map((time) => time - now))
    if (due.size > 0) this.checkIn(nap)
  }

  checkIn(milliseconds: number): void {
    this.timer = setTimeout(() => this.check(), milliseconds)
  }

  stop(): void {
    clearTimeout(this.timer)
  }
}
