import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { handleOf, type SavedLogin } from '../../../shared/browser/login.ts'
import type { ElementQuery, RowMark } from '../../../shared/page/element-query.ts'
import { contentOf } from '../../../shared/results/content.ts'
import type { ActionResult, ResultItem } from '../../../shared/results/items.ts'
import { done, has, itemOf } from '../../../shared/results/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import { caseless } from '../../../shared/text/words.ts'
import type { Model } from '../../models/model.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import type { TaskContext } from '../../tasks/runner/task-context.ts'
import { otherwiseOf } from '../language/blocks.ts'
import {
  addressOf,
  fieldsOf,
  isLoop,
  mayCommit,
  ownTarget,
  withQueries,
  type ActionStep,
  type Check,
  type Instruction,
} from '../language/instruction.ts'
import { filled, ownValue, type Values } from '../language/placeholders.ts'
import { placeholdersOf, type Program, type ProgramLine } from '../language/program.ts'
import { closingLines, noticesIn } from './after-step.ts'
import { actPastCaptcha } from './captchas.ts'
import { allHold } from './checks.ts'
import { healedLine } from './healing.ts'
import { DoneByUser, OwnSteps } from './own-steps.ts'
import { quotation, readLine, readPart } from './read-lines.ts'
import { readTable } from './read-table.ts'
import { FailedAfter, RowChanges } from './row-changes.ts'
import type { RowRun, Stretch } from './row-run.ts'
import { DOWNLOAD_CALL, isInDoubt, required, StepExecutor } from './step-executor.ts'
import { hostIn, type Send } from './step-host.ts'

/** What the rows of one run share. */
export interface Replay {
  context: TaskContext
  program: Program
  rowRuns: RowRun[]
  /** There is a window in which to ask the user. */
  isAttended: boolean
  /** The values of each row's secret parameters. They are kept apart from `rowRuns`, which are stored. */
  secrets: Values[]
  /** The passwords that the user has typed in this run, by site and user name. */
  asked: Map<string, string>
  logins: () => SavedLogin[]
  /** The model that may heal a step, if one is ready. */
  model: () => Model | undefined
  /** Whether the page is the direct answer to a form that was posted. */
  wasPosted: () => Promise<boolean>
  /** Whether the user may have clicked or typed in the run's Space since then, by `performance.now()`. */
  wasTouched: (since: number) => boolean
  save: (rowRun: RowRun) => void
  /** Stores the row together with new rounds of the loop at that index. */
  addRounds: (rowRun: RowRun, index: number, rounds: RowRun[]) => void
  /** Runs the loop that a row has come to. Unless it is `isPageKept`, the page is not as the loop left it. */
  runLoop: (runner: RowRunner, isPageKept: boolean) => Promise<void>
}

/** A row's steps, and what it has from the run and from the loops around it. */
export interface Scope extends Stretch {
  values: Values
  /** The answers to `Ask me` steps are added to them. */
  secrets: Values
  /** What its cards call it. */
  name?: string
  /** Relative days count from here. It is the row's own start unless given. */
  now?: Date
  loopRow?: RowMark
}

/** Runs the steps for one row, from wherever that row stands. */
export class RowRunner {
  /** The result of the last step that sent input or opened a page. */
  private last: ResultItem[] = []
  private readonly typed = new Set<string>()
  /** The step before read a line, so the log ends with the whole page. */
  private hasJustRead = false
  private filesBefore: number
  private readonly changes: RowChanges
  private readonly ownSteps: OwnSteps

  constructor(
    readonly replay: Replay,
    readonly rowRun: RowRun,
    readonly scope: Scope,
  ) {
    this.filesBefore = replay.context.task().files.length
    this.changes = new RowChanges(replay.context, rowRun, this.typed)
    this.ownSteps = new OwnSteps(replay.context, replay.wasTouched)
  }

  get values(): Values {
    return { ...this.scope.values, ...this.rowRun.kept }
  }

  get now(): Date {
    return this.scope.now ?? new Date(this.rowRun.startedAt!)
  }

  /** For readings and conditions, which no model has a say in. */
  get executor(): StepExecutor {
    return new StepExecutor(hostIn(this.replay.context), this.note)
  }

  /** A part of a step with its values put in, and with the loop's row for the elements that may be in it. */
  filled<Parsed extends object>(parsed: Parsed, secrets: Values = {}): Parsed {
    const { loopRow } = this.scope
    const whole = filled(parsed, { ...secrets, ...this.values }, this.now)
    if (!loopRow) return whole
    const isElsewhere = ({ row, intent, kind }: ElementQuery): boolean =>
      Boolean(row ?? intent) || /table|list|section/.test(kind ?? '')
    return withQueries(whole, (query) => (query.inThatRow || !isElsewhere(query) ? { ...query, loopRow } : query))
  }

  holds(checks: Check[], own?: ElementQuery): Promise<boolean> {
    const step = this.filled({ target: own, checks })
    return allHold(this.executor, step.checks, { notices: noticesIn(this.last), own: step.target })
  }

  /** Throws when a step fails, and leaves `rowRun.next` at that step. */
  async finish(isPageKept: boolean): Promise<void> {
    const { rowRun, replay, scope } = this
    const { context, program } = replay
    rowRun.startedAt ??= Date.now()
    replay.save(rowRun)
    while (rowRun.next < scope.end) {
      const [index, known] = [rowRun.next, context.task().files.length]
      const line = program.lines[index]!
      if (addressOf(line.instruction) || isLoop(line.instruction)) await this.changes.checkPress()
      if (isLoop(line.instruction)) {
        await replay.runLoop(this, isPageKept)
        this.last = []
      } else {
        try {
          await this.takeUnlessDone(line, index)
        } finally {
          for (const { path } of context.task().files.slice(known)) rowRun.files.push(path)
        }
      }
      this.hasJustRead = line.instruction.kind === 'line' && !line.instruction.onlyIf
      rowRun.next = await this.stepAfter(line, index)
      replay.save(rowRun)
      this.changes.checkReceipts(line)
    }
    await this.changes.checkEnd(program.lines[scope.end - 1]!)
    if (Object.keys(rowRun.found).length > 0 || rowRun.files.length > 0 || rowRun.loops || scope.start > 0) return
    // When no step read or saved anything, the answer is what the page showed after the last one.
    const closing = closingLines(this.last, rowRun.hasSent ?? false)
    if (closing.length > 0) rowRun.found[rowRun.next] = quotation(closing)
  }

  readonly note = (text: string): void => {
    if (!this.rowRun.notes.includes(text)) this.rowRun.notes.push(text)
  }

  /** An `Otherwise` is reached only from the last step of its `If`, and is then passed over. */
  private async stepAfter({ instruction, end }: ProgramLine, index: number): Promise<number> {
    if (instruction.kind !== 'if') return end
    if (await this.holds(instruction.checks)) return index + 1
    return otherwiseOf(this.replay.program.lines, index) === undefined ? end : end + 1
  }

  /** The user may have done the step themselves after taking over. */
  private async takeUnlessDone(line: ProgramLine, index: number): Promise<void> {
    const { rowRun, ownSteps } = this
    try {
      await ownSteps.check(line)
      await this.take(line, index).catch(async (error: unknown) => {
        if (!(error instanceof DoneByUser || this.replay.context.signal.aborted)) await ownSteps.check(line, true)
        throw error
      })
    } catch (error) {
      if (!(error instanceof DoneByUser)) throw error
      if (mayCommit(line.instruction)) Object.assign(rowRun, { committed: index, isUnsure: false })
      this.last = []
      this.note(`You did line ${line.number} (${line.text}) yourself.`)
    }
  }

  private async take(line: ProgramLine, index: number): Promise<void> {
    const { rowRun, replay } = this
    // When a parameter names the element, or in a loop, a model must not choose another in its place.
    const mayHeal = placeholdersOf(withoutValues(line.instruction)).length === 0 && this.scope.start === 0
    const executor = new StepExecutor(hostIn(replay.context, mayHeal ? replay.model() : undefined), this.note)
    const { onlyIf } = line.instruction
    if (onlyIf && !(await this.holds(onlyIf, ownTarget(line.instruction)))) return
    const instruction = this.filled(line.instruction, await this.secretsFor(line, this.values))
    // The action `navigate` would take a value such as "reload" for a command.
    if (addressOf(line.instruction) && !addressOf(instruction)) throw new Error('Its value is not a web address.')
    await this.perform(executor, instruction, index)
    if (executor.renamed.size > 0) rowRun.reworded[line.text] = healedLine(line.instruction, executor.renamed)
  }

  private async perform(executor: StepExecutor, instruction: Instruction, index: number): Promise<void> {
    const { rowRun, replay } = this
    const { context } = replay
    switch (instruction.kind) {
      case 'element':
        for (const { value } of fieldsOf(instruction)) this.typed.add(value!.toLowerCase())
        return this.check(await executor.perform(instruction.step, this.sender(instruction, index)), index)
      case 'action':
        return this.check(await this.act(executor, instruction, index), index)
      case 'line': {
        const known =
          this.hasJustRead && !instruction.onlyIf ? contentOf(context.task().steps.at(-1)!.items) : undefined
        const { value, ...found } = await readLine(executor, instruction, known)
        if (instruction.keepAs) rowRun.kept[instruction.keepAs] = value
        return void (rowRun.found[index] = found)
      }
      case 'table': {
        const { markdown, plain, value, watched } = await readTable(executor, instruction)
        if (instruction.keepAs) rowRun.kept[instruction.keepAs] = value!
        return void (rowRun.found[index] = { markdown, plain, watched })
      }
      case 'page':
        return void (rowRun.found[index] = await readPart(executor, instruction.target))
      case 'download':
        if (context.task().files.length === this.filesBefore) required(await executor.do(DOWNLOAD_CALL))
        return
      case 'pause':
        return sleep(instruction.seconds * 1000, undefined, { signal: context.signal })
      case 'ask': {
        const isSecret = replay.program.secretNames.has(instruction.keepAs)
        const keeper = isSecret ? this.scope.secrets : rowRun.kept
        keeper[instruction.keepAs] = await context.askUser(instruction.question, isSecret)
      }
    }
  }

  private async act(executor: StepExecutor, step: ActionStep, index: number): Promise<ActionResult> {
    const { action } = step
    const args =
      action === 'upload' ? { files: (step.args.files as string[]).map((file) => this.pathOf(file)) } : step.args
    const sought = action === 'wait' && typeof args.text === 'string' && !args.gone ? args.text : undefined
    const isIn = (texts: string[]): boolean => !!sought && caseless(texts.join(' ')).includes(caseless(sought))
    // A notice may be gone before the next step can look for it.
    if (isIn(noticesIn(this.last))) return done()
    const send = action === 'wait' || action === 'screenshot' ? executor.look : this.sender(step, index)
    const result = await executor.do(await executor.callFor({ ...step, args }), send)
    if (typeof args.text !== 'string' || itemOf(result.items, 'error')?.code !== 'timeout') return required(result)
    const justShown = this.rowRun.committed === index - 1 ? contentOf(this.last).map(({ text }) => text) : []
    if (isIn([...justShown, ...noticesIn(result.items)])) return done()
    throw new Error(`The page ${args.gone ? 'still shows' : 'does not show'} ${quote(clip(args.text, 80))}.`)
  }

  /** A file that is attached to the task goes by its name. */
  private pathOf(file: string): string {
    return this.replay.context.task().attachments?.find(({ path }) => basename(path) === file)?.path ?? file
  }

  /** Sends a step's input, and stores before and after it whatever keeps it from being sent twice. */
  private sender(instruction: Instruction, index: number): Send {
    const { rowRun, replay } = this
    const { context } = replay
    return async (call) => {
      await this.ownSteps.check(replay.program.lines[index]!)
      const before = context.task()
      const receipts = this.changes.receipts.length
      this.filesBefore = before.files.length
      if (mayCommit(instruction)) {
        rowRun.begunAt = before.steps.length
        replay.save(rowRun)
      }
      const result = await actPastCaptcha(context, call)
      const isApproved = has(result.items, 'approved')
      const commits = mayCommit(instruction) || isApproved
      rowRun.begunAt = undefined
      if (result.status === 'done') {
        this.last = result.items
        if (commits) Object.assign(rowRun, { committed: index, next: index + 1 })
        if (has(result.items, 'page') || has(result.items, 'dialog')) this.changes.press = undefined
        else if (commits) this.changes.press = { line: replay.program.lines[index]!, receipts }
      } else if (commits && !isInDoubt(result) && context.task().steps.at(-1)?.recorded) rowRun.isUnsure = true
      replay.save(rowRun)
      const url = result.status === 'done' && has(result.items, 'page') ? result.page?.url : undefined
      if (url) {
        // Opening the address that a form was sent to could send it again.
        const answersForm = commits && ((isApproved && url.includes('?')) || (await replay.wasPosted()))
        rowRun.landing = answersForm || has(result.items, 'http_error') ? undefined : { url, next: index + 1 }
      }
      return result
    }
  }

  private check({ items }: ActionResult, index: number): void {
    const { lines } = this.replay.program
    const line = lines[index]!
    this.changes.checkReceipts(line)
    const status = has(items, 'handed_back') ? undefined : itemOf(items, 'http_error')?.status
    // Sites often serve their sign-in form with 401 or 403, and the next step may fill it in.
    const maySignIn = (status === 401 || status === 403) && lines[index + 1]?.instruction.kind === 'element'
    if (status && !maySignIn) throw new FailedAfter(line, `The site answered with an error: HTTP ${status}.`)
    const isPress = ['clicked', 'pressed'].includes(itemOf(items, 'acted')?.verb ?? '')
    if (isPress && mayCommit(line.instruction) && itemOf(items, 'unchanged')?.code === 'nothing')
      this.note(`${line.text} changed nothing on the page.`)
  }

  /** The secrets that a step needs. A password comes from a saved login if one fits, and the user is asked for the rest. */
  private async secretsFor({ instruction }: ProgramLine, values: Values): Promise<Values> {
    const { context, program, asked, logins } = this.replay
    const url = context.task().steps.findLast(({ page }) => page)?.page?.url ?? ''
    const site = URL.parse(url)
    const found = { ...this.scope.secrets }
    for (const { name } of placeholdersOf(instruction)) {
      if (!program.secretNames.has(name) || (ownValue(found, name) ?? ownValue(values, name)) !== undefined) continue
      const isPassword = name === 'password' && instruction.kind === 'element' && instruction.step.verb === 'type'
      const own = isPassword ? logins().filter(({ origin }) => origin === site?.origin) : []
      const login =
        this.typed.size === 0 && own.length === 1
          ? own[0]
          : own.find(({ username }) => this.typed.has(username.toLowerCase()))
      const key = JSON.stringify([name, site?.origin, ...this.typed])
      const question = `What is the ${name}${site ? ` for ${site.host}` : ''}? It will not be stored.`
      found[name] = login ? handleOf(login) : (asked.get(key) ?? (await context.askUser(question, true)))
      // A password serves every row, but a one-time code has to be asked for again.
      if (name.includes('password')) asked.set(key, found[name])
    }
    return found
  }
}

function withoutValues(instruction: Instruction): object {
  return instruction.kind === 'element' ? { ...instruction.step, value: undefined } : instruction
}
