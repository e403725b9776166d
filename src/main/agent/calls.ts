import type { z } from 'zod'
import type { ErrorCode, ResultItem } from '../../shared/results/items.ts'
import { render, renderFailure } from '../../shared/results/render.ts'
import { itemOf } from '../../shared/results/result.ts'
import type { Picture } from '../../shared/results/sources.ts'
import { titleOf } from '../../shared/tasks/detail.ts'
import type { Step } from '../../shared/tasks/task.ts'
import { clip, messageOf } from '../../shared/text/strings.ts'
import type { Model, ToolCall } from '../models/model.ts'
import type { Ending, PartWorker, TaskContext } from '../tasks/runner/task-context.ts'
import { requestOf, showsTable } from './computing-tools.ts'
import { despite, lacksFigure, objectionsTo } from './finishing.ts'
import { asMeant } from './near-misses.ts'
import { tableSaver } from './saved-table.ts'
import { ShownPage } from './shown.ts'
import { split } from './splitting.ts'
import { isOwnTool, OWN_TOOLS, type OwnToolName, type Toolbox } from './tools.ts'
import type { Transcript } from './transcript.ts'

export interface CallResult {
  ok: boolean
  text: string
  /** Set for an action. `text` is their rendering. */
  items?: ResultItem[]
  image?: Picture
  step?: Step
}

type Arguments<Name extends OwnToolName> = z.infer<(typeof OWN_TOOLS)[Name]['schema']>

/** After one of these errors, the model would only spend a turn on asking for a snapshot. */
const NEEDS_SNAPSHOT = new Set<ErrorCode>(['stale', 'not_found', 'unconfirmed', 'timeout', 'unresponsive'])

const NO_DETAILS = {
  none_fit: 'No saved detail fits the fields that you were shown. Ask the user for what you need.',
  denied: 'The user did not allow their details on this site. Do not try it another way.',
}

function failed(text: string): CallResult {
  return { ok: false, text }
}

/** Runs the calls of one model in one run of a task. */
export class Calls {
  readonly shown = new ShownPage()
  /** The answer that was sent back, for which there is one more try. */
  private draft?: { ending: Ending; afterSteps: number }

  constructor(
    private readonly context: TaskContext,
    private readonly model: Model,
    private readonly toolbox: Toolbox,
    private readonly transcript: Transcript,
    private readonly workOnPart: PartWorker,
  ) {}

  /** The answer that was sent back, unless a step has since been taken that it knows nothing of. */
  get standingDraft(): Ending | undefined {
    return this.draft?.afterSteps === this.context.task().steps.length ? this.draft.ending : undefined
  }

  dropDraft(): void {
    this.draft = undefined
  }

  /** `isFirst` tells whether the model had seen every earlier result when it wrote this call. */
  async run(call: ToolCall, isFirst: boolean): Promise<CallResult | Ending> {
    const { name } = call
    if (!isOwnTool(name)) return this.act(asMeant(call, this.shown.controls, this.transcript.opening))
    const { schema } = OWN_TOOLS[name]
    const { data, error: misfit } = (name === 'query_table' ? schema.strict() : schema).safeParse(call.args)
    const args = data as never
    if (misfit) {
      const { path, message } = misfit.issues[0]!
      return failed(`${name} takes ${Object.keys(schema.shape).join(' and ')}. ${[...path, message].join(': ')}.`)
    }
    switch (name) {
      case 'finish':
        return this.finish(args, isFirst)
      case 'ask_user':
        return this.askUser(args)
      case 'split':
        return split(this.context, args, this.workOnPart)
      case 'my_details':
        return this.myDetails()
      case 'note':
        return this.note(args)
      case 'query_table':
        return this.compute(() => this.context.computing.query(requestOf(args)))
      case 'calculate':
        return this.compute(() => this.context.computing.calculate((args as Arguments<'calculate'>).expression))
      case 'read_file':
        return this.readFile(args)
    }
  }

  private async act({ name, args }: ToolCall): Promise<CallResult> {
    const { context, toolbox, model } = this
    const action = toolbox.take(name)
    if (!action)
      return failed(`There is no tool ${clip(name, 40)}. Use ${toolbox.tools.map((tool) => tool.name).join(', ')}.`)
    const files = action.name === 'upload' ? [args.files].flat().map((file) => this.fileCalled(file)?.[1]) : undefined
    if (files?.includes(undefined)) return failed(this.noSuchFile())

    const onlyToLook = model.sees === true && context.shape !== 'screenshot'
    const { status, items, image } = await context.act(
      { action: action.name, args: { ...args, ...(files && { files }) } },
      { onlyToLook },
    )
    const step = context.task().steps.at(-1)
    const error = status === 'failed' ? itemOf(items, 'error') : undefined
    const needsSnapshot = error && NEEDS_SNAPSHOT.has(error.code)
    const fresh = needsSnapshot ? (await context.act({ action: 'snapshot', args: {} })).items : []
    const own = needsSnapshot ? items.map((item) => (item === error ? { ...error, advice: undefined } : item)) : items
    const all = [...own, ...fresh]
    this.shown.add(all)
    toolbox.noticeResult(all)
    if (!toolbox.has('my_details') && context.details.fitAnyOf(this.shown.controls)) toolbox.offer('my_details')
    const text = needsSnapshot ? `${render(own)}\nThe page is now:\n${render(fresh)}` : render(own)
    return { ok: status === 'done', text, items: all, step, image: model.sees ? image : undefined }
  }

  private async finish({ status, answer, did }: Arguments<'finish'>, isFirst: boolean): Promise<CallResult | Ending> {
    const { context } = this
    const heldBack = await context.heldBack()
    if (heldBack) return failed(`Before you finish: ${renderFailure(heldBack)}`)
    const ending = { status, result: context.check(answer, did) }
    if (!isFirst && ending.result.unverified.length > 0)
      return failed('That answer was written before you saw these results. Read them, then finish.')

    const saveTable = status === 'done' ? tableSaver(context, ending.result.answer) : undefined
    const objections = objectionsTo(ending, context.task(), saveTable ? 'table' : context.shape)
    if (objections.length > 0 && !this.draft) {
      if (lacksFigure(ending.result)) this.toolbox.offerComputing()
      this.draft = { ending: despite(ending, objections, context), afterSteps: context.task().steps.length }
      return failed([...objections.map(({ text }) => text), 'Then call finish again.'].join('\n'))
    }
    await saveTable?.()
    const lacksPicture =
      context.shape === 'screenshot' && !context.task().files.some(({ path }) => /\.(png|jpg)$/.test(path))
    if (status === 'done' && lacksPicture && context.hasPage) await context.act({ action: 'screenshot', args: {} })
    return despite(ending, objections, context)
  }

  private async compute(run: () => Step | Promise<Step>): Promise<CallResult> {
    this.toolbox.offerComputing()
    try {
      const step = await run()
      return { ok: true, text: render(step.items), items: step.items, step }
    } catch (error) {
      return failed(messageOf(error))
    }
  }

  private async askUser({ question }: Arguments<'ask_user'>): Promise<CallResult> {
    const answer = await this.context.askUser(question)
    this.transcript.addNote(`${question} The user answered: ${answer}`)
    return { ok: true, text: `The user answered: ${answer}` }
  }

  private async myDetails(): Promise<CallResult> {
    const given = await this.context.details.give(this.shown.controls)
    if ('refusal' in given) return failed(NO_DETAILS[given.refusal] + (given.note ? ` They said: ${given.note}` : ''))
    const lines = given.details.map((detail) => `${titleOf(detail)}: ${detail.value}`)
    return { ok: true, text: ['For this form, where the task gives no other:', ...lines].join('\n'), step: given.step }
  }

  private note({ text }: Arguments<'note'>): CallResult {
    this.transcript.addNote(text)
    return { ok: true, text: 'Noted.' }
  }

  private async readFile({ name: given, ...part }: Arguments<'read_file'>): Promise<CallResult> {
    const [name] = this.fileCalled(given) ?? []
    if (!name) return failed(this.noSuchFile())
    const step = await this.context.sources.readFile(name, part)
    if (showsTable(step.items)) this.toolbox.offerComputing()
    return { ok: step.state === 'ok', text: render(step.items), items: step.items, step }
  }

  /** A download's result gives its path, so a model may use that for its name. */
  private fileCalled(name: unknown): [name: string, path: string] | undefined {
    return [...this.context.sources.files].find((entry) => entry.includes(name as string))
  }

  private noSuchFile(): string {
    const names = [...this.context.sources.files.keys()].map((name) => JSON.stringify(name)).join(', ')
    return names ? `You may use only these files: ${names}.` : 'The user has attached no file.'
  }
}
