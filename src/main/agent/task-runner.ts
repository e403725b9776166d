import { randomBytes } from 'node:crypto'
import { deferred, untilAborted } from '../../shared/deferred.ts'
import { secretsIn, withoutSecrets } from '../../shared/secrets.ts'
import type { TaskSettings } from '../../shared/task-settings.ts'
import { CHECK_AGAIN, GO_ON, MAX_TASK_LENGTH, type PageVisit, type Task } from '../../shared/task.ts'
import { clip, messageOf, squash } from '../../shared/text.ts'
import type { Permissions } from '../gate/permissions.ts'
import type { ActionCaches } from '../intents/caches.ts'
import { describeBoundaries, readBoundaries, type Boundaries } from '../policy/boundaries.ts'
import { siteAt } from '../policy/sites.ts'
import { INTERRUPTED, type NewEvent } from '../tasks/task-log.ts'
import { attachmentsAt } from './attachments.ts'
import { Budget, LimitReached } from './budget.ts'
import { boundariesOf, withRemark } from './limits.ts'
import { likelyPlaces, namedSites, searchWords, type KnownPlaces } from './places.ts'
import { TaskDesk, type DeskParts } from './task-desk.ts'
import type { TaskRequest, Worker } from './work.ts'
import { formerWorkplace, newWorkplace, type Workplace } from './workplace.ts'

export interface RunnerParts extends DeskParts {
  permissions: Permissions
  caches: ActionCaches
  placesAbout: (words: string[]) => Omit<KnownPlaces, 'tabs'>
  searchUrl: (words: string) => string
  taskSettings: () => TaskSettings
}

interface Job {
  desk: TaskDesk
  stop: AbortController
  /** Present while the task waits in the queue. */
  admit?: () => void
  ended?: Promise<void>
}

/** A routine has only so many steps, however many rows it runs for. */
const ENDS_BY_ITSELF = { steps: Infinity, minutes: Infinity }

function checkText(written: string): string {
  const text = written.trim()
  if (!text)
    throw new Error('The task is empty. Write what you want done, such as "Find the opening hours on example.com".')
  if (text.length > MAX_TASK_LENGTH)
    throw new Error(`The task has ${text.length} characters, and the limit is ${MAX_TASK_LENGTH}. Shorten it.`)
  return text
}

function spaceName(text: string, secrets: string[] = []): string {
  return clip(squash(withoutSecrets(text, [...secrets, ...secretsIn(text)])), 40)
}

/** Starts, queues, continues and stops tasks. */
export class TaskRunner {
  private readonly jobs = new Map<string, Job>()

  constructor(private readonly parts: RunnerParts) {
    parts.log.on('event', (_, { type }) => type === 'paused' && this.admitWaiting())
  }

  start(request: TaskRequest, worker: Worker): Task {
    const { spaces } = this.parts
    const { tabId, profileId = spaces.active.profileId, rules, addresses = [], secrets = [] } = request
    const text = checkText(request.text)
    const attachments = attachmentsAt(request.files ?? [])
    const known = this.knownPlaces(`${rules ?? ''} ${text}`)
    const written = this.limitsFor(rules ?? text, tabId, known)
    const sites = [...new Set([...written.sites!, ...addresses.map(siteAt)])]
    const boundaries = { ...written, sites, attached: attachments.map(({ path }) => path) }
    const place = newWorkplace(spaces, worker.routine?.name ?? spaceName(text, secrets), { profileId, tabId })
    const job = this.prepare(randomBytes(5).toString('hex'), text, place, boundaries, worker, likelyPlaces(text, known))
    for (const secret of secrets) job.desk.secrets.add(secret)
    const origin = { text, rules, attachments, tabId, profileId, routine: worker.routine }
    const limits = describeBoundaries(boundaries)
    return this.launch(job, worker, place, {
      type: 'created',
      ...origin,
      spaceId: place.space.id,
      model: worker.name,
      limits,
    })
  }

  /** Continues a task that has ended, in its own Space if that is still there. */
  resume(id: string, worker: Worker, written = GO_ON): Task {
    const { spaces, log } = this.parts
    if (this.jobs.has(id)) throw new Error('That task is still running.')
    const text = checkText(written)
    const task = log.get(id)
    const earlier = boundariesOf(task)
    // A new question has its own kind of answer.
    const shape = text === GO_ON || text === CHECK_AGAIN ? earlier.shape : undefined
    const wasInterrupted = task.result?.answer === INTERRUPTED || task.steps.some(({ state }) => state === 'unknown')
    const carried = { ...earlier, shape, wasInterrupted }
    const about = `${text} ${task.text}`
    const known = this.knownPlaces(about)
    const boundaries = withRemark(carried, text, this.sitesIn(text, known))
    const place = formerWorkplace(spaces, spaceName(task.text), task)
    const job = this.prepare(id, text, place, boundaries, worker, likelyPlaces(about, known))
    // The model is reminded of these pages, so a new Space is as bound by them as the old one was.
    for (const { url } of task.pages) this.parts.gate.guardOf(place.space).scope.noteSeen(url)
    const limits = describeBoundaries(boundaries)
    return this.launch(job, worker, place, {
      type: 'continued',
      text,
      spaceId: place.space.id,
      model: worker.name,
      limits,
    })
  }

  /** A correction to a task that is running, or a follow-up, by `worker`, to one that has ended. */
  tell(id: string, written: string, worker: Worker): Task {
    const desk = this.jobs.get(id)?.desk
    if (!desk) return this.resume(id, worker, written)
    const text = checkText(written)
    if (desk.task().routine) throw new Error('A routine follows its steps. Stop it, or wait until it ends.')
    desk.changeLimits(withRemark(desk.run.boundaries, text, this.sitesIn(text)))
    const pause = this.parts.pauses.in(desk.run.space.id)
    if (pause?.kind === 'question') this.parts.pauses.answer(pause.id, { kind: 'replied', text })
    else desk.correct(text)
    // What was waiting for approval was planned before the user said this.
    if (pause?.kind === 'approval') this.parts.pauses.answer(pause.id, { kind: 'denied', note: '' })
    return desk.task()
  }

  async stop(id: string): Promise<void> {
    const job = this.jobs.get(id)
    job?.stop.abort(new Error('You stopped this task.'))
    await job?.ended
  }

  stopAll(): void {
    for (const { stop } of this.jobs.values()) stop.abort(new Error(INTERRUPTED))
  }

  /** An ended task's limits hold for its follow-ups. */
  changeLimits(id: string, change: (boundaries: Boundaries) => Boundaries): void {
    const { log } = this.parts
    const desk = this.jobs.get(id)?.desk
    if (desk) desk.changeLimits(change(desk.run.boundaries))
    else log.append(id, { type: 'limits_changed', limits: describeBoundaries(change(boundariesOf(log.get(id)))) })
  }

  limitsFor(text: string, tabId?: string, known = this.knownPlaces(text)): Boundaries {
    const url = tabId && this.parts.spaces.tab(tabId).url
    if (tabId && !url?.startsWith('http')) throw new Error('That tab has no web page to work on. Open one first.')
    return {
      ...readBoundaries(text),
      sites: [...new Set([...(url ? [siteAt(url)] : []), ...this.sitesIn(text, known)])],
    }
  }

  /** Starts waiting tasks while there is room. One that waits for the user takes none. */
  admitWaiting(): void {
    const jobs = [...this.jobs.values()]
    const working = jobs.filter(({ desk, admit }) => !admit && desk.task().status === 'running').length
    const room = Math.max(0, this.parts.taskSettings().atOnce - working)
    for (const job of jobs.filter(({ admit }) => admit).slice(0, room)) {
      job.admit!()
      job.admit = undefined
    }
  }

  private knownPlaces(text: string): KnownPlaces {
    const own = this.parts.spaces.all.filter(({ owner, signedOut }) => owner === 'user' && !signedOut)
    const tabs = own.flatMap((space) => space.tabs.map(({ title, url }) => ({ title, url })))
    return { tabs, ...this.parts.placesAbout(searchWords(text)) }
  }

  private sitesIn(text: string, known = this.knownPlaces(text)): string[] {
    return namedSites(text, known, this.parts.permissions.signedInSites)
  }

  private prepare(
    id: string,
    said: string,
    { space }: Workplace,
    boundaries: Boundaries,
    worker: Worker,
    places: PageVisit[],
  ): Job {
    const { caches, taskSettings } = this.parts
    const stop = new AbortController()
    const run = {
      id,
      said,
      space,
      boundaries,
      places,
      webSearch: this.parts.searchUrl('WORDS'),
      cache: space.signedOut ? undefined : caches.ofProfile(space.profileId),
      budget: new Budget(() => ({ ...taskSettings(), ...(worker.routine && ENDS_BY_ITSELF) })),
      signal: AbortSignal.any([stop.signal, space.closed]),
    }
    return { desk: new TaskDesk(run, this.parts), stop }
  }

  private launch(job: Job, worker: Worker, place: Workplace, first: NewEvent): Task {
    const { desk } = job
    try {
      desk.record(first)
    } catch (error) {
      place.leave()
      throw error
    }
    const turn = deferred()
    job.admit = turn.resolve
    this.jobs.set(desk.run.id, job)
    this.admitWaiting()
    if (this.jobs.get(desk.run.id)!.admit) desk.record({ type: 'queued' })
    job.ended = this.work(desk, worker, turn.promise, place).catch((error: unknown) =>
      console.error(`Task ${desk.run.id} could not be recorded:`, error),
    )
    return desk.task()
  }

  private async work(desk: TaskDesk, worker: Worker, turn: Promise<void>, place: Workplace): Promise<void> {
    const { signal } = desk
    let ending
    try {
      await untilAborted(turn, signal)
      if (desk.task().queued) desk.record({ type: 'dequeued' })
      ending = await worker.work(desk)
    } catch (error) {
      const status = signal.aborted || error instanceof LimitReached ? ('stopped' as const) : ('failed' as const)
      ending = {
        status,
        result: { answer: messageOf(signal.aborted ? signal.reason : error), evidence: [], unverified: [] },
      }
    }
    // First, so that whoever hears of the end may continue the task at once.
    this.jobs.delete(desk.run.id)
    try {
      place.leave()
    } finally {
      this.admitWaiting()
      desk.record({ type: 'ended', ...ending })
    }
  }
}
