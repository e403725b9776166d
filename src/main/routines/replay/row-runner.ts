import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { handleOf, type SavedLogin } from '../../../shared/browser/login.ts'
import { contentOf } from '../../../shared/results/content.ts'
import type { ActionResult, ResultItem } from '../../../shared/results/items.ts'
import { done, has, itemOf } from '../../../shared/results/result.ts'
import { describeOutcome, isUnsent, neverSent, type Receipt } from '../../../shared/tasks/receipt.ts'
import { clip } from '../../../shared/text/strings.ts'
import { caseless } from '../../../shared/text/words.ts'
import type { Model } from '../../models/model.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import type { TaskContext } from '../../tasks/runner/task-context.ts'
import { addressOf, fieldsOf, mayCommit, type ActionStep, type Instruction } from '../language/instruction.ts'
import { filled, ownValue, type Values } from '../language/placeholders.ts'
import { placeholdersOf, type Program, type ProgramLine } from '../language/program.ts'
import { closingLines, noticesIn, refusedField } from './after-step.ts'
import { actPastCaptcha } from './captchas.ts'
import { healedLine } from './healing.ts'
import { quotation, readLine, readPart } from './read-lines.ts'
import { readTable } from './read-table.ts'
import type { RowRun } from './row-run.ts'
import { explain, isInDoubt, required, StepExecutor, type Send } from './step-executor.ts'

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
  save: (rowRun: RowRun) => void
}

const DOWNLOAD_SECONDS = 50

/** Runs the steps for one row, from wherever that row stands. */
export class RowRunner {
  /** The result of the last step that sent input or opened a page. */
  private last: ResultItem[] = []
  /** The latest step that may have sent a form and loaded no page, with the number of the row's receipts before it. */
  private press?: { line: ProgramLine; receipts: number }
  private readonly typed = new Set<string>()
  /** The step before read a line, so the log ends with the whole page. */
  private hasJustRead = false
  private readonly secrets: Values
  private filesBefore: number
  private readonly earlierReceipts: Set<string>

  constructor(
    private readonly replay: Replay,
    private readonly rowRun: RowRun,
  ) {
    this.secrets = { ...replay.secrets[replay.rowRuns.indexOf(rowRun)] }
    this.filesBefore = replay.context.task().files.length
    this.earlierReceipts = new Set(replay.context.task().receipts.map(({ id }) => id))
  }

  /** Throws when a step fails, and leaves `rowRun.next` at that step. */
  async finish(): Promise<void> {
    const { rowRun, replay } = this
    const { context, program } = replay
    const begunAt = Date.now()
    rowRun.startedAt ??= begunAt
    replay.save(rowRun)
    for (let line; (line = program.lines[rowRun.next]);) {
      const [index, known] = [rowRun.next, context.task().files.length]
      if (addressOf(line.instruction)) await this.checkPress()
      try {
        await this.take(line, index)
      } finally {
        for (const { path } of context.task().files.slice(known)) rowRun.files.push(path)
      }
      this.hasJustRead = line.instruction.kind === 'line' && !line.instruction.onlyIf
      rowRun.next = index + 1
      replay.save(rowRun)
      this.checkReceipts(line)
    }
    const held = await context.heldBack()
    this.checkReceipts(program.lines.at(-1)!)
    if (held) throw new Error(explain(held))
    const unsent = neverSent(context.task().receipts, begunAt)
    if (unsent) this.reject(this.press?.line ?? program.lines.at(-1)!, unsent)
    await this.checkPress()
    // A click that sent nothing may only have led to the change that followed it.
    const doubted = this.receipts.find(
      (receipt, at, all) => receipt.state !== 'confirmed' && (!isUnsent(receipt) || at === all.length - 1),
    )
    const doubt = doubted && `${doubted.summary}: ${describeOutcome(doubted)}`
    // A page may keep its data to itself, but an empty field is the likelier reason, unless a later step has checked.
    const last = program.lines.at(-1)!
    if (doubted?.code === 'not_sent' && this.typed.has('') && mayCommit(last.instruction)) this.reject(last, doubt!)
    rowRun.doubt = doubt
    if (Object.keys(rowRun.found).length > 0 || rowRun.files.length > 0) return
    // When no step read or saved anything, the answer is what the page showed after the last one.
    const closing = closingLines(this.last, rowRun.hasSent ?? false)
    if (closing.length > 0) rowRun.found[rowRun.next] = quotation(closing)
  }

  private get receipts(): Receipt[] {
    return this.replay.context.task().receipts.filter(({ id }) => !this.earlierReceipts.has(id))
  }

  private reject(line: ProgramLine, why: string): never {
    this.rowRun.wasRejected = true
    throw new FailedAfter(line, why)
  }

  /** The later steps would build on a change that the site did not make. */
  private checkReceipts(line: ProgramLine): void {
    this.rowRun.hasSent ||= this.receipts.some(mayHaveArrived)
    const rejected = this.receipts.find(({ state }) => state === 'rejected')
    if (rejected) this.reject(line, `${rejected.summary}: ${describeOutcome(rejected)}`)
  }

  /** A form that fails its own checks sends nothing, and may leave no receipt. Call this before its page is left. */
  private async checkPress(): Promise<void> {
    const { press, typed, rowRun, replay } = this
    this.press = undefined
    if (!press || typed.size === 0 || (rowRun.row === undefined && !typed.has(''))) return
    if (this.receipts.slice(press.receipts).some(mayHaveArrived)) return
    const { items } = required(await replay.context.act({ action: 'snapshot', args: {} }))
    const field = refusedField(items, typed)
    if (field) this.reject(press.line, `Nothing was sent: the page marks ${quote(field.name)} as missing or wrong.`)
  }

  private readonly note = (text: string): void => {
    if (!this.rowRun.notes.includes(text)) this.rowRun.notes.push(text)
  }

  private async take(line: ProgramLine, index: number): Promise<void> {
    const { rowRun, replay } = this
    // When a parameter names the element, a model must not choose another in its place.
    const mayHeal = placeholdersOf(withoutValues(line.instruction)).length === 0
    const executor = new StepExecutor(replay.context, mayHeal ? replay.model() : undefined, this.note)
    const values = { ...rowRun.values, ...rowRun.kept }
    const now = new Date(rowRun.startedAt!)
    const { onlyIf } = line.instruction
    if (onlyIf && !(await executor.has(filled(onlyIf, values, now)))) return
    const instruction = filled(line.instruction, { ...(await this.secretsFor(line, values)), ...values }, now)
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
        const { value, ...found } = await readLine(executor, instruction, this.hasJustRead && !instruction.onlyIf)
        if (instruction.keepAs) rowRun.kept[instruction.keepAs] = value
        return void (rowRun.found[index] = found)
      }
      case 'table':
        return void (rowRun.found[index] = await readTable(executor, instruction))
      case 'page':
        return void (rowRun.found[index] = await readPart(executor, instruction.target))
      case 'download':
        if (context.task().files.length === this.filesBefore)
          required(await executor.do({ action: 'wait', args: { download: true, seconds: DOWNLOAD_SECONDS } }))
        return
      case 'pause':
        return sleep(instruction.seconds * 1000, undefined, { signal: context.signal })
      case 'ask': {
        const isSecret = replay.program.secretNames.has(instruction.keepAs)
        const keeper = isSecret ? this.secrets : rowRun.kept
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
    const target = step.target && (await executor.locate(step.target))
    const to = step.to && (await executor.locate(step.to))
    const send = action === 'wait' || action === 'screenshot' ? executor.look : this.sender(step, index)
    const result = await executor.do({ action, args: { ...args, target, to } }, send)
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
      const before = context.task()
      const receipts = this.receipts.length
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
        if (has(result.items, 'page') || has(result.items, 'dialog')) this.press = undefined
        else if (commits) this.press = { line: replay.program.lines[index]!, receipts }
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
    this.checkReceipts(line)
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
    const found = { ...this.secrets }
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

function mayHaveArrived({ state, code }: Receipt): boolean {
  return state === 'confirmed' || (state === 'unknown' && code !== 'not_sent')
}

/** A step was done and went wrong, after `rowRun.next` had moved past it. */
export class FailedAfter extends Error {
  constructor(
    readonly line: ProgramLine,
    message: string,
  ) {
    super(message)
  }
}

function withoutValues(instruction: Instruction): object {
  return instruction.kind === 'element' ? { ...instruction.step, value: undefined } : instruction
}
