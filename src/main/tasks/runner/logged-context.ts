import { untilAborted } from '../../../shared/deferred.ts'
import type { Block } from '../../../shared/results/document.ts'
import type { ClaimedKind } from '../../../shared/lang/language.ts'
import type { ActionResult, Failure, ResultItem } from '../../../shared/results/items.ts'
import { quoted } from '../../../shared/results/inert.ts'
import { failure, filesIn, has } from '../../../shared/results/result.ts'
import { namesSecret } from '../../../shared/secrets/names.ts'
import { withoutSecrets } from '../../../shared/secrets/stated.ts'
import type { AskedTab } from '../../../shared/tasks/asked-tab.ts'
import type { Detail } from '../../../shared/tasks/detail.ts'
import type { ResultShape } from '../../../shared/tasks/limit.ts'
import type { Answer, Card, PauseRequest } from '../../../shared/tasks/pause.ts'
import { describeOutcome, stateOf, type Receipt } from '../../../shared/tasks/receipt.ts'
import type { TaskResult } from '../../../shared/tasks/result.ts'
import type { PageVisit, SavedFile } from '../../../shared/results/sources.ts'
import type { RecordedAction, Step, Task } from '../../../shared/tasks/task.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import type { ActionCall } from '../../actions/action.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'
import type { Model, Prompt, Reply } from '../../models/model.ts'
import type { SideQuestion } from '../../models/side-question.ts'
import type { ActionCache } from '../../page/locate/cache/caches.ts'
import type { Gate } from '../../safety/gate/gate.ts'
import type { SiteScope } from '../../safety/gate/messages/site-scope.ts'
import type { Pauses } from '../../safety/gate/pauses.ts'
import { listLimits, type Limits } from '../../safety/limits/limits.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { Secrets } from '../../safety/secrets/secrets.ts'
import { checkAnswer } from '../check/check-answer.ts'
import { Computing } from '../compute/computing.ts'
import { UserDetails } from '../details/user-details.ts'
import { readAskedTab } from '../reading/read-asked-tab.ts'
import { Sources, type PageContent } from '../reading/sources.ts'
import type { NewEvent, TaskLog } from '../task-log.ts'
import type { Budget } from './budget.ts'
import { ModelReading } from '../limits/model-reading.ts'
import { ModelCalls } from './model-calls.ts'
import { recordAction } from './record-action.ts'
import { SecondOpinion } from './second-opinion.ts'
import type { Splitting, TaskContext } from './task-context.ts'

export interface ContextDependencies {
  spaces: Spaces
  gate: Gate
  pauses: Pauses
  log: TaskLog
  /** Parses a file in a process apart, which only the files of one `owner` share. */
  readDocument(path: string, owner: object, signal: AbortSignal): Promise<Block[]>
}

/** One run of a task, from its start or a follow-up to its end. */
export interface Run {
  id: string
  said: string
  space: Space
  /** Opens the Space. Only a question has it, and only until it is called. */
  enter?: () => void
  limits: Limits
  places: PageVisit[]
  webSearch: string
  /** It answers side questions. */
  model?: Model
  cache?: ActionCache
  budget: Budget
  /** The details about the user that it may be given. */
  details: () => Detail[]
  signal: AbortSignal
}

/** Does what a task's worker asks, and writes it to the log. */
export class LoggedContext implements TaskContext {
  /** The Space's own, since its stored addresses must not hold them either. */
  readonly secrets: Secrets
  readonly sources: Sources = new Sources(this)
  readonly modelReading = new ModelReading(this)
  readonly computing: Computing = new Computing(this)
  readonly details: UserDetails = new UserDetails(this)
  splitting?: Splitting
  /** The CSV row or the part that is being worked on, as its cards name it. */
  protected rowName?: string
  private readonly modelCalls: ModelCalls = new ModelCalls(this)
  private wasInterrupted?: boolean
  private readonly secondOpinion = new SecondOpinion((question) => this.askAside(question))
  private corrections: string[] = []
  /** A page where a password was typed, or where the user may have typed one or a card number. */
  private privateUrl?: string

  constructor(
    readonly run: Run,
    private readonly parts: ContextDependencies,
  ) {
    this.secrets = run.space.secrets
    this.secrets.addStatedIn(run.said)
  }

  get signal(): AbortSignal {
    return this.run.signal
  }

  get said(): string {
    return this.run.said
  }

  get shape(): ResultShape | undefined {
    return this.run.limits.shape
  }

  get hasPage(): boolean {
    return Boolean(this.run.space.activeTab?.url)
  }

  get isQuestion(): boolean {
    return this.run.enter !== undefined
  }

  get places(): PageVisit[] {
    return this.run.places
  }

  get webSearch(): string {
    return this.run.webSearch
  }

  get scope(): SiteScope {
    return this.parts.gate.guardOf(this.run.space).scope
  }

  private get asker(): string {
    const { text, routine } = this.task()
    return [routine?.name ?? clip(squash(text), 160), this.rowName].filter(Boolean).join(', ')
  }

  task(): Task {
    return this.parts.log.get(this.run.id)
  }

  beginRow(name: string | undefined, isNew: boolean): void {
    const { limits } = this.run
    this.rowName = name
    this.wasInterrupted ??= limits.wasInterrupted
    limits.wasInterrupted = this.wasInterrupted && !isNew
  }

  async act(call: ActionCall, { onlyToLook = false } = {}): Promise<ActionResult> {
    await this.readLimits()
    const { space, limits, signal, cache, budget } = this.run
    budget.check()
    budget.noteStep()
    let summary = `${call.action[0]!.toUpperCase()}${call.action.slice(1)}`
    let recorded: RecordedAction | undefined
    let step: number | undefined
    let isPrivate = false
    const ran = await this.parts.gate.run(
      space,
      {
        limits,
        signal,
        cache,
        cwd: '',
        asker: this.asker,
        followsSteps: this.task().routine !== undefined && !this.run.model,
        isOneOfSeveral: this.rowName !== undefined,
        waitsForUser: true,
        onPlan: async (plan, page) => {
          summary = plan.summary
          recorded = await recordAction(call.args, plan, page, this.task().routine ? undefined : cache)
        },
        onSecret: (secret) => {
          this.learnSecret(secret)
          isPrivate = true
        },
        onStart: () => void (step = this.startStep(call, summary, recorded)),
        onReceipt: (receipt) => this.noteReceipt(receipt),
        onPause: (request) => {
          isPrivate ||= request.kind === 'handover'
          this.notePause(request)
        },
        onAnswer: (answer) => this.noteAnswer(answer),
        secondOpinion: (change) => this.secondOpinion.on(this.usersWords(), this.secrets.hide(change)),
      },
      call,
    )
    // A step that was stopped midway keeps no outcome: whether it happened is unknown.
    signal.throwIfAborted()
    const result = onlyToLook ? ran : await this.withImageSaved(ran)
    const { status, items, page } = result
    const isFirstPage = this.task().pages.length === 0
    step ??= this.startStep(call, summary)
    this.record({ type: 'step_ended', step, ok: status === 'done', items, page, files: filesIn(items) })
    if (result.rows && !this.task().routine)
      this.computing.tables.extracted.set(step, this.secrets.hide(result.rows, page?.url))
    if (isFirstPage && page && status === 'done') this.settleOn(page)
    if (isPrivate) this.privateUrl = page?.url
    if (page && page.url !== this.privateUrl) this.keepPicture(step).catch(() => {})
    return result
  }

  async consult(model: Model, prompt: Prompt): Promise<Reply> {
    // Limits bind only what is done in a Space.
    if (!this.isQuestion) await this.readLimits()
    return this.modelCalls.reply(model, prompt)
  }

  askAside<Result>(question: SideQuestion<Result>): Promise<Result | undefined> {
    return this.modelCalls.askAside(question)
  }

  /** The task and its follow-ups as the log has them, with no secrets. */
  private usersWords(): string {
    const { text, remarks } = this.task()
    return [text, ...remarks.map((remark) => remark.text)].join('\n')
  }

  async askUser(title: string, isSecret = namesSecret(title)): Promise<string> {
    const answer = await this.pauseFor({ kind: 'question', title, asker: this.rowName && this.asker })
    const text = answer.kind === 'replied' ? answer.text : ''
    if (isSecret) this.secrets.addStatedIn(text, [text.trim()])
    this.noteAnswer(answer)
    return text
  }

  async askApproval(card: Card): Promise<Answer> {
    const answer = await this.pauseFor({ ...card, asker: this.asker })
    this.noteAnswer(answer)
    return answer
  }

  async heldBack(): Promise<Failure | undefined> {
    const guard = this.parts.gate.guardOf(this.run.space)
    await guard.untilDelivered(this.signal)
    const blocked = await untilAborted(guard.held.takeBlocked(), this.signal)
    if (blocked) return blocked
    // The user may just have approved a message that was held.
    await guard.untilDelivered(this.signal)
    const rejected = (await guard.receipts.takeNews()).find((news) => stateOf(news) === 'rejected')
    return rejected && failure('no_effect', `${quoted(rejected.summary)}: ${describeOutcome(rejected)}`)
  }

  /** When the user asks to check again, what was seen before that proves nothing. */
  get staleSteps(): number {
    const asked = this.task().remarks.findLast(({ follows, kind }) => follows && kind !== 'go_on')
    return asked?.kind === 'check_again' ? asked.afterSteps : 0
  }

  check(answer: string, did?: ClaimedKind[]): TaskResult {
    return checkAnswer(this.secrets.hide(answer), this.task(), this.staleSteps, did)
  }

  logStep(action: string, summary: string, items: ResultItem[], page?: PageVisit): Step {
    this.run.budget.noteStep()
    const step = this.startStep({ action, args: {} }, summary)
    return this.record({ type: 'step_ended', step, ok: !has(items, 'error'), items, page, files: [] }).steps[step - 1]!
  }

  async saveFile(name: string, content: string | Uint8Array): Promise<SavedFile> {
    const file = await this.run.space.saveFile(name, content)
    this.record({ type: 'file_saved', file })
    return file
  }

  readDocument(path: string): Promise<Block[]> {
    return this.parts.readDocument(path, this.run.space, this.signal)
  }

  readTab(tab: AskedTab): Promise<PageContent> {
    return readAskedTab(this.parts, this.run, tab)
  }

  correct(text: string): void {
    this.secrets.addStatedIn(text)
    this.hear(text)
    this.record({ type: 'told', text })
  }

  hear(correction: string): void {
    this.corrections.push(correction)
  }

  takeCorrections(): string[] {
    return this.corrections.splice(0)
  }

  changeLimits(limits: Limits): void {
    this.modelReading.noteChange(listLimits(this.run.limits), listLimits(limits))
    // In place, so that it binds an action that is already under way.
    Object.assign(this.run.limits, { shape: undefined }, limits)
    this.record({ type: 'limits_changed', limits: listLimits(limits) })
  }

  record(event: NewEvent): Task {
    return this.parts.log.append(this.run.id, event, this.secrets)
  }

  /** A model that is not downloaded yet reads after its first reply, which is still before its first step. */
  async readLimits(): Promise<void> {
    this.enterSpace()
    if (!this.run.model?.needsDownload) await this.modelReading.catchUp()
  }

  private learnSecret(secret: string): void {
    const { id, space } = this.run
    if (this.secrets.has(secret)) return
    const { text, remarks, pauses } = this.task()
    const replies = pauses.flatMap(({ answer }) => (answer?.kind === 'replied' ? answer.text : []))
    for (const said of [text, ...remarks.map((remark) => remark.text), ...replies])
      this.secrets.addStatedIn(said, [secret])
    const name = withoutSecrets(space.name, [secret])
    if (name !== space.name) {
      space.name = name
      this.parts.spaces.emit('forgot', () => false, Date.now())
    }
    this.parts.log.hide(id, this.secrets)
  }

  private startStep({ action }: ActionCall, summary: string, recorded?: RecordedAction): number {
    const step = this.parts.log.get(this.run.id).steps.length + 1
    this.record({ type: 'step_started', step, action, summary, recorded })
    return step
  }

  private async withImageSaved(result: ActionResult): Promise<ActionResult> {
    const { image, page, items } = result
    if (!image) return result
    const name = `${page?.title || 'Screenshot'}.${image.mimeType === 'image/png' ? 'png' : 'jpg'}`
    const file = await this.run.space.saveFile(name, Buffer.from(image.base64, 'base64'))
    return { ...result, items: [...items, { kind: 'download', file }] }
  }

  /** A task that named no site has chosen one of the user's own, before any page could sway it. */
  private settleOn({ url }: PageVisit): void {
    const { limits, places } = this.run
    if (limits.sites?.length || !url.startsWith('http')) return
    const site = registrableDomain(url)
    if (places.some((place) => registrableDomain(place.url) === site)) this.changeLimits({ ...limits, sites: [site] })
  }

  private async keepPicture(step: number): Promise<void> {
    const jpeg = await this.run.space.pictureToKeep()
    if (jpeg) this.parts.log.addPicture(this.run.id, step, jpeg)
  }

  /** A page may outlive its task, and even the task's log. */
  private noteReceipt(receipt: Receipt): void {
    if (this.parts.log.has(this.run.id)) this.record({ type: 'receipt', receipt })
  }

  /** A question goes on as any other task, bound by the pages that it has read. */
  private enterSpace(): void {
    if (!this.run.enter) return
    this.run.enter()
    this.run.enter = undefined
    for (const { url } of this.task().pages) this.scope.noteSeen(url)
  }

  private pauseFor(request: PauseRequest): Promise<Answer> {
    // The window shows a pause with its Space.
    this.enterSpace()
    return this.parts.pauses.ask(this.run.space, request, this.signal, (shown) => this.notePause(shown))
  }

  private notePause(request: PauseRequest): void {
    if (this.task().status !== 'running') return
    this.run.budget.pause(this)
    // The picture is for deciding, and would make the log large.
    this.record({ type: 'paused', request: request.kind === 'approval' ? { ...request, picture: undefined } : request })
  }

  private noteAnswer(answer: Answer): void {
    this.run.budget.resume(this)
    if (answer.kind === 'replied') this.secrets.addStatedIn(answer.text)
    if (answer.kind === 'denied') this.secrets.addStatedIn(answer.note)
    if (this.task().status === 'needs_user') this.record({ type: 'resumed', answer })
  }
}
