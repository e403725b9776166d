import { randomBytes } from 'node:crypto'
import { webAddress } from '../../shared/addresses.ts'
import { untilAborted } from '../../shared/deferred.ts'
import type { Answer, PauseRequest } from '../../shared/pause.ts'
import type { Outcome } from '../../shared/protocol.ts'
import { MAX_TASK_LENGTH, type PageVisit, type Task } from '../../shared/task.ts'
import { clip, messageOf, squash } from '../../shared/text.ts'
import type { ActionCall } from '../actions/action.ts'
import type { Gate } from '../gate/gate.ts'
import type { Pauses } from '../gate/pauses.ts'
import type { Permissions } from '../gate/permissions.ts'
import type { Model } from '../models/model.ts'
import { describeBoundaries, readBoundaries, type Boundaries } from '../policy/boundaries.ts'
import { secretsIn, withoutSecrets } from '../../shared/secrets.ts'
import { siteAt, sitesNamedIn } from '../policy/sites.ts'
import type { Space } from '../spaces/space.ts'
import type { Spaces } from '../spaces/spaces.ts'
import { checkAnswer } from '../tasks/evidence.ts'
import { INTERRUPTED, type NewEvent, type TaskLog } from '../tasks/task-log.ts'
import { runLoop } from './loop.ts'
import { firstMessage, likelySites } from './prompt.ts'

export interface RunnerParts {
  spaces: Spaces
  gate: Gate
  pauses: Pauses
  permissions: Permissions
  log: TaskLog
  bookmarks: PageVisit[]
}

interface Run {
  id: string
  space: Space
  boundaries: Boundaries
  signal: AbortSignal
  secrets: Set<string>
}

/** Starts tasks, each in a Space of its own, and writes what they do to the log. */
export class TaskRunner {
  private readonly running = new Map<string, { run: Run; stop: AbortController; ended: Promise<void> }>()

  constructor(private readonly parts: RunnerParts) {}

  start(written: string, model: Model): Task {
    const text = written.trim()
    if (!text)
      throw new Error('The task is empty. Write what you want done, such as "Find the opening hours on example.com".')
    if (text.length > MAX_TASK_LENGTH)
      throw new Error(`The task has ${text.length} characters, and the limit is ${MAX_TASK_LENGTH}. Shorten it.`)

    const secrets = new Set(secretsIn(text))
    const space = this.parts.spaces.create({
      name: clip(squash(withoutSecrets(text, secrets)), 40),
      owner: 'task',
      signedOut: false,
    })
    const stop = new AbortController()
    const id = randomBytes(5).toString('hex')
    const run: Run = {
      id,
      space,
      secrets,
      boundaries: { ...readBoundaries(text), sites: this.sitesOf(text) },
      signal: AbortSignal.any([stop.signal, space.closed]),
    }
    const task = this.record(run, {
      type: 'created',
      text,
      spaceId: space.id,
      model: model.name,
      limits: describeBoundaries(run.boundaries),
    })
    const ended = this.run(run, text, model).catch((error: unknown) =>
      console.error(`Task ${id} could not be recorded:`, error),
    )
    this.running.set(id, { run, stop, ended })
    return task
  }

  async stop(id: string): Promise<void> {
    const running = this.running.get(id)
    running?.stop.abort(new Error('You stopped this task.'))
    await running?.ended
  }

  changeLimits(id: string, change: (boundaries: Boundaries) => Boundaries): void {
    const run = this.running.get(id)?.run
    if (!run) throw new Error('That task has ended.')
    // In place, so that it binds an action that is already under way.
    Object.assign(run.boundaries, change(run.boundaries))
    this.record(run, { type: 'limits_changed', limits: describeBoundaries(run.boundaries) })
  }

  stopAll(): void {
    for (const { stop } of this.running.values()) stop.abort(new Error(INTERRUPTED))
  }

  private openTabs(): PageVisit[] {
    const own = this.parts.spaces.all.filter(({ owner, signedOut }) => owner === 'user' && !signedOut)
    return own.flatMap(({ tabs }) =>
      tabs.filter(({ url }) => url.startsWith('http')).map(({ title, url }) => ({ title, url })),
    )
  }

  /** A tab's title is the page's own word, so only its address can make it a site that the user named. */
  private sitesOf(text: string): string[] {
    const { bookmarks, permissions } = this.parts
    const known = [
      ...this.openTabs().map(({ url }) => url),
      ...[...permissions.signedInSites].flatMap((site) => webAddress(site) ?? []),
    ]
    const named = sitesNamedIn(text, known)
    return named.length > 0 ? named : [...new Set(likelySites(text, bookmarks).map(({ url }) => siteAt(url)))]
  }

  private async run(run: Run, text: string, model: Model): Promise<void> {
    const { spaces, log, bookmarks } = this.parts
    const { id, signal, space } = run
    const known = [...bookmarks, ...this.openTabs()]
    try {
      const { status, answer } = await runLoop(text, firstMessage(text, known, new Date()), {
        model,
        signal,
        act: (call) => this.act(run, call),
        askUser: (question) => this.askUser(run, question),
        heldBack: async () => (await untilAborted(this.parts.gate.guardOf(space).takeBlocked(), signal))?.text,
        unseenIn: (draft) => checkAnswer(draft, log.get(id)).unverified,
        onReply: ({ inputTokens, outputTokens }) =>
          this.record(run, { type: 'model_replied', inputTokens, outputTokens }),
      })
      this.record(run, { type: 'ended', status, result: checkAnswer(withoutSecrets(answer, run.secrets), log.get(id)) })
    } catch (error) {
      const answer = messageOf(signal.aborted ? signal.reason : error)
      this.record(run, {
        type: 'ended',
        status: signal.aborted ? 'stopped' : 'failed',
        result: { answer, evidence: [], unverified: [] },
      })
    } finally {
      this.running.delete(id)
      if (space.tabs.some(({ url }) => url)) space.giveToUser()
      else if (!space.closed.aborted) spaces.close(space)
    }
  }

  private async act(run: Run, call: ActionCall): Promise<Outcome> {
    const { gate, log } = this.parts
    let step: number | undefined
    const start = (summary: string): number => {
      const number = log.get(run.id).steps.length + 1
      this.record(run, { type: 'step_started', step: number, action: call.action, summary })
      return number
    }
    let planned = `${call.action[0]!.toUpperCase()}${call.action.slice(1)}`
    const outcome = await gate.run(
      run.space,
      {
        boundaries: run.boundaries,
        signal: run.signal,
        cwd: '',
        waitsForUser: true,
        onPlan({ summary, secret }) {
          planned = summary
          if (secret) run.secrets.add(secret)
        },
        onStart: () => void (step = start(planned)),
        onPause: (request) => this.notePause(run, request),
        onAnswer: (answer) => this.noteAnswer(run, answer),
      },
      call,
    )
    // A step that was stopped midway keeps no outcome: whether it happened is unknown.
    run.signal.throwIfAborted()
    const { status, text: output, page, files = [] } = outcome
    this.record(run, { type: 'step_ended', step: step ?? start(planned), ok: status === 'done', output, page, files })
    return outcome
  }

  private async askUser(run: Run, title: string): Promise<string> {
    const request = { kind: 'question', title } as const
    this.notePause(run, request)
    const answer = await this.parts.pauses.ask(run.space.id, request, run.signal)
    const text = answer.kind === 'replied' ? answer.text : ''
    for (const secret of /password|passphrase|\bpin\b/i.test(title) ? [text.trim()] : secretsIn(text))
      run.secrets.add(secret)
    this.noteAnswer(run, answer)
    return text
  }

  private notePause(run: Run, request: PauseRequest): void {
    if (this.parts.log.get(run.id).status !== 'running') return
    // The picture is for deciding, and would make the log large.
    this.record(run, {
      type: 'paused',
      request: request.kind === 'approval' ? { ...request, picture: undefined } : request,
    })
  }

  private noteAnswer(run: Run, answer: Answer): void {
    if (this.parts.log.get(run.id).status === 'needs_user') this.record(run, { type: 'resumed', answer })
  }

  private record({ id, secrets }: Run, event: NewEvent): Task {
    return this.parts.log.append(id, event, secrets)
  }
}
