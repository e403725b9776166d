import { randomBytes } from 'node:crypto'
import { deferred, untilAborted } from '../../../shared/deferred.ts'
import { withoutSecrets } from '../../../shared/secrets/stated.ts'
import { isQuestion } from '../../../shared/tasks/asked.ts'
import type { TaskSettings } from '../../../shared/tasks/settings.ts'
import type { PageVisit } from '../../../shared/results/sources.ts'
import { MAX_TASK_LENGTH, type FollowUp, type Task } from '../../../shared/tasks/task.ts'
import { clip, messageOf, squash } from '../../../shared/text/strings.ts'
import type { Permissions } from '../../safety/gate/permissions.ts'
import type { ActionCaches } from '../../page/locate/cache/caches.ts'
import { listLimits, type Limits } from '../../safety/limits/limits.ts'
import { readLimits } from '../../safety/limits/reading/rules.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { DetailStore } from '../../store/detail-store.ts'
import { hasUsedDetails } from '../details/user-details.ts'
import { withPartsTable } from '../parts/merge.ts'
import { Splitter } from '../parts/splitter.ts'
import { askedTabs } from '../reading/asked-tabs.ts'
import { Interruption, type NewEvent } from '../task-log.ts'
import { attachmentsAt } from './attachments.ts'
import { Budget, LimitReached } from './budget.ts'
import { asEdited, limitsOfTask, removedFrom, withRemark, withSites } from './limits.ts'
import { likelyPlaces, namedSites, searchWords, type KnownPlaces } from './places.ts'
import { changesOfEarlierTries } from './earlier-tries.ts'
import { LoggedContext, type ContextDependencies } from './logged-context.ts'
import type { TaskRequest, Worker } from './task-context.ts'
import { formerWorkplace, newWorkplace, questionWorkplace, type Workplace } from './workplace.ts'

export interface RunnerDependencies extends ContextDependencies {
  permissions: Permissions
  caches: ActionCaches
  details: DetailStore
  placesAbout: (words: string[]) => Omit<KnownPlaces, 'tabs'>
  searchUrl: (words: string) => string
  taskSettings: () => TaskSettings
}

interface Job {
  context: LoggedContext
  splitter: Splitter
  stop: AbortController
  /** Present while the task waits in the queue. */
  admit?: () => void
  ended?: Promise<void>
}

/** A routine has only so many steps, however many rows it runs for. */
const ENDS_BY_ITSELF = { steps: Infinity, minutes: Infinity }

/** What each follow-up button tells the worker. */
const BUTTON_TEXTS = {
  go_on: 'Go on from where you were.',
  check_again: 'Take a new snapshot and check your answer again.',
}
const QUESTION_BUTTON_TEXTS = { ...BUTTON_TEXTS, check_again: 'Check your answer against the content as it is now.' }

function checkText(written: string): string {
  const text = written.trim()
  if (!text)
    throw new Error('The task is empty. Write what you want done, such as "Find the opening hours on example.com".')
  if (text.length > MAX_TASK_LENGTH)
    throw new Error(`The task has ${text.length} characters, and the limit is ${MAX_TASK_LENGTH}. Shorten it.`)
  return text
}

function spaceName(text: string, secrets: string[] = []): string {
  return clip(squash(withoutSecrets(text, secrets)), 40)
}

/** Starts, queues, continues and stops tasks. */
export class TaskRunner {
  private readonly jobs = new Map<string, Job>()
  /** The tasks that the user, and no outside agent, was the last to instruct. */
  private readonly mayUseDetails = new Set<string>()

  constructor(private readonly dependencies: RunnerDependencies) {
    dependencies.log.on('event', (_, { type }) => type === 'paused' && this.admitWaiting())
  }

  start(request: TaskRequest, worker: Worker): Task {
    const { spaces } = this.dependencies
    const { tabId, profileId = spaces.active.profileId, rules, takesSecret, addresses = [], secrets = [] } = request
    const text = checkText(request.text)
    const attachments = attachmentsAt(request.files ?? [])
    const known = this.knownPlaces(`${rules ?? ''} ${text}`)
    const written = this.limitsFor({ ...request, text: rules ?? text }, known)
    const limits = {
      ...withSites(written, addresses.map(registrableDomain)),
      bringsNoLogin: written.bringsNoLogin && !takesSecret,
      attached: attachments.map(({ path }) => path),
    }
    const about = request.about?.length ? askedTabs(spaces, request.about) : undefined
    const origin = { text, rules, takesSecret, attachments, about, tabId, profileId, routine: worker.routine }
    const workplace = isQuestion({ ...origin, steps: [] }) ? questionWorkplace : newWorkplace
    const place = workplace(spaces, worker.routine?.name ?? spaceName(text, secrets), origin)
    const job = this.prepare(randomBytes(5).toString('hex'), text, place, limits, worker, likelyPlaces(text, known))
    for (const secret of secrets) job.context.secrets.add(secret)
    job.context.modelReading.add(text, request.limitEdits?.removed)
    const earlier = worker.routine
      ? []
      : changesOfEarlierTries(this.dependencies.log, { ...origin, modelHost: worker.modelHost })
    if (earlier.length > 0) this.dependencies.gate.guardOf(place.space).receipts.recall(earlier)
    return this.launch(job, worker, place, {
      type: 'created',
      ...origin,
      keepsReceipts: true,
      earlierChanges: earlier.length > 0 ? earlier : undefined,
      spaceId: place.space.id,
      model: worker.name,
      modelHost: worker.modelHost,
      limits: listLimits(limits),
    })
  }

  /** Continues a task that has ended, in its own Space if that is still there. */
  resume(id: string, worker: Worker, followUp: FollowUp = { kind: 'go_on' }): Task {
    const { spaces, log } = this.dependencies
    if (this.jobs.has(id)) throw new Error('That task is still running.')
    const task = log.get(id)
    const buttons = isQuestion(task) ? QUESTION_BUTTON_TEXTS : BUTTON_TEXTS
    const text = followUp.kind === 'typed' ? checkText(followUp.text) : buttons[followUp.kind]
    const wasInterrupted = task.endCause === 'interrupted' || task.steps.some(({ state }) => state === 'unknown')
    const earlier = { ...limitsOfTask(task), wasInterrupted }
    const about = `${text} ${task.text}`
    const known = this.knownPlaces(about)
    // A new question has its own kind of answer, so the earlier shape is dropped.
    const limits =
      followUp.kind === 'typed'
        ? withRemark({ ...earlier, shape: undefined }, text, this.sitesIn(text, known))
        : earlier
    const place = (isQuestion(task, text) ? questionWorkplace : formerWorkplace)(spaces, spaceName(task.text), task)
    const job = this.prepare(id, text, place, limits, worker, likelyPlaces(about, known))
    // A task that ended before its first step may never have been read, and a question has not.
    if ((task.steps.length === 0 && task.usage.modelCalls === 0) || isQuestion(task)) {
      const typed = task.remarks.filter(({ kind }) => kind === 'typed')
      job.context.modelReading.add([task, ...typed].map((each) => each.text).join('\n'), removedFrom(task))
    }
    if (followUp.kind === 'typed') job.context.modelReading.add(text)
    const guard = this.dependencies.gate.guardOf(place.space)
    guard.receipts.recall([...(task.earlierChanges ?? []), ...task.receipts])
    // The model is reminded of these pages, so a new Space is as bound by them as the old one was.
    for (const { url } of task.pages) guard.scope.noteSeen(url)
    if (hasUsedDetails(task)) guard.scope.noteDetails()
    return this.launch(job, worker, place, {
      type: 'continued',
      kind: followUp.kind,
      text,
      spaceId: place.space.id,
      model: worker.name,
      modelHost: worker.modelHost,
      limits: listLimits(limits),
    })
  }

  /** A correction to a task that is running, or a follow-up, by `worker`, to one that has ended. */
  tell(id: string, written: string, worker: Worker): Task {
    const job = this.jobs.get(id)
    if (!job) return this.resume(id, worker, { kind: 'typed', text: written })
    const { context, splitter } = job
    const { pauses } = this.dependencies
    const text = checkText(written)
    if (context.task().routine) throw new Error('A routine follows its steps. Stop it, or wait until it ends.')
    context.changeLimits(withRemark(context.run.limits, text, this.sitesIn(text)))
    context.modelReading.add(text)
    const waiting = [context, ...splitter.running].flatMap(({ run }) => pauses.in(run.space.id) ?? [])
    const question = waiting.find(({ kind }) => kind === 'question')
    if (question) pauses.answer(question.id, { kind: 'replied', text })
    else context.correct(text)
    // The other parts cannot know that the words were not meant for them.
    if (!question || splitter.running.size > 1) splitter.correct(text)
    // What was waiting for approval was planned before the user said this.
    for (const pause of waiting) if (pause.kind === 'approval') pauses.answer(pause.id, { kind: 'denied', note: '' })
    return context.task()
  }

  allowDetails(id: string, isAllowed: boolean): void {
    if (isAllowed) this.mayUseDetails.add(id)
    else this.mayUseDetails.delete(id)
  }

  async stop(id: string): Promise<void> {
    const job = this.jobs.get(id)
    job?.stop.abort(new Error('You stopped this task.'))
    await job?.ended
  }

  stopAll(): void {
    for (const { stop } of this.jobs.values()) stop.abort(new Interruption())
  }

  /** An ended task's limits hold for its follow-ups. */
  changeLimits(id: string, change: (limits: Limits) => Limits): void {
    const { log } = this.dependencies
    const context = this.jobs.get(id)?.context
    if (context) context.changeLimits(change(context.run.limits))
    else log.append(id, { type: 'limits_changed', limits: listLimits(change(limitsOfTask(log.get(id)))) })
  }

  limitsFor(request: TaskRequest, known = this.knownPlaces(request.text)): Limits {
    const { text, tabId } = request
    const url = tabId && this.dependencies.spaces.tab(tabId).url
    if (tabId && !url?.startsWith('http')) throw new Error('That tab has no web page to work on. Open one first.')
    const sites = [...(url ? [registrableDomain(url)] : []), ...this.sitesIn(text, known)]
    return asEdited(withSites(readLimits(text), sites), request)
  }

  /** Starts waiting tasks while there is room. One that waits for the user takes none. */
  admitWaiting(): void {
    const jobs = [...this.jobs.values()]
    const working = jobs.filter(({ context, admit }) => !admit && context.task().status === 'running').length
    const room = Math.max(0, this.dependencies.taskSettings().atOnce - working)
    for (const job of jobs.filter(({ admit }) => admit).slice(0, room)) {
      job.admit!()
      job.admit = undefined
    }
  }

  private knownPlaces(text: string): KnownPlaces {
    const own = this.dependencies.spaces.all.filter(({ owner, signedOut }) => owner === 'user' && !signedOut)
    const tabs = own.flatMap((space) => space.tabs.map(({ title, url }) => ({ title, url })))
    return { tabs, ...this.dependencies.placesAbout(searchWords(text)) }
  }

  private sitesIn(text: string, known = this.knownPlaces(text)): string[] {
    return namedSites(text, known, this.dependencies.permissions.signedInSites)
  }

  private prepare(
    id: string,
    said: string,
    { space, enter }: Workplace,
    limits: Limits,
    worker: Worker,
    places: PageVisit[],
  ): Job {
    const { caches, taskSettings } = this.dependencies
    const stop = new AbortController()
    const run = {
      id,
      said,
      space,
      enter,
      limits,
      places,
      model: worker.model,
      webSearch: this.dependencies.searchUrl('WORDS'),
      cache: space.signedOut ? undefined : caches.ofProfile(space.profileId),
      budget: new Budget(() => ({ ...taskSettings(), ...(worker.routine && ENDS_BY_ITSELF) })),
      details: () => (this.mayUseDetails.has(id) ? this.dependencies.details.readable() : []),
      signal: AbortSignal.any([stop.signal, space.closed]),
    }
    const context = new LoggedContext(run, this.dependencies)
    const splitter = (context.splitting = new Splitter(context, this.dependencies))
    return { context, splitter, stop }
  }

  private launch(job: Job, worker: Worker, place: Workplace, first: NewEvent): Task {
    const { context } = job
    try {
      context.record(first)
    } catch (error) {
      place.leave()
      throw error
    }
    const turn = deferred()
    job.admit = turn.resolve
    this.jobs.set(context.run.id, job)
    this.admitWaiting()
    if (this.jobs.get(context.run.id)!.admit) context.record({ type: 'queued' })
    job.ended = this.work(context, worker, turn.promise, place).catch((error: unknown) =>
      console.error(`Task ${context.run.id} could not be recorded:`, error),
    )
    return context.task()
  }

  private async work(context: LoggedContext, worker: Worker, turn: Promise<void>, place: Workplace): Promise<void> {
    const { signal } = context
    let ending
    try {
      await untilAborted(turn, signal)
      if (context.task().queued) context.record({ type: 'dequeued' })
      ending = await worker.work(context)
    } catch (error) {
      const status = signal.aborted || error instanceof LimitReached ? ('stopped' as const) : ('failed' as const)
      ending = {
        status,
        result: { answer: messageOf(signal.aborted ? signal.reason : error), evidence: [], unverified: [] },
      }
    }
    // A task that fails or runs out of budget still owes the user what they approved. A stop does not wait.
    await this.dependencies.gate.guardOf(place.space).untilDelivered(signal)
    const cause = signal.reason instanceof Interruption && ending.status !== 'done' ? 'interrupted' : undefined
    // First, so that whoever hears of the end may continue the task at once.
    this.jobs.delete(context.run.id)
    this.dependencies.gate.endErrand(place.space)
    try {
      place.leave()
    } finally {
      this.admitWaiting()
      const result = withPartsTable(ending.result, context.task(), context.staleSteps)
      context.record({ type: 'ended', ...ending, result, cause })
    }
  }
}
