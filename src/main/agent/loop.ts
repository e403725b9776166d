import { ContextOverflow, type Model, type Reply, type ToolCall } from '../models/model.ts'
import type { Ending, PartWorker, TaskContext } from '../tasks/runner/task-context.ts'
import { allowedTools } from './allowed-tools.ts'
import { Calls, type CallResult } from './calls.ts'
import { Progress, type Done } from './progress.ts'
import type { Toolbox } from './tools.ts'
import type { Transcript } from './transcript.ts'

const MOST_OVERFLOWS = 3
const CORRECTED = 'the user has said more'

function notRun(reason: string): CallResult {
  return { ok: false, text: `Not run, because ${reason}.` }
}

/** Asks the model, runs its calls, and answers each with what happened, until it finishes. */
export class Loop {
  private readonly calls: Calls
  private readonly progress = new Progress()
  private corrections: string[] = []

  constructor(
    private readonly context: TaskContext,
    private readonly model: Model,
    private readonly toolbox: Toolbox,
    private readonly transcript: Transcript,
    workOnPart: PartWorker,
  ) {
    this.calls = new Calls(context, model, toolbox, transcript, workOnPart)
  }

  /** Throws if the model gets nowhere. `opening` holds calls that it would surely make first. */
  async run(opening: ToolCall[]): Promise<Ending> {
    const { context, transcript, calls } = this
    if (opening.length > 0) await this.runCalls({ text: '', calls: opening })
    for (;;) {
      if (this.isCorrected()) calls.dropDraft()
      for (const text of this.corrections.splice(0)) {
        transcript.addRemark(text)
        this.toolbox.notice(text)
      }
      let reply: Reply
      try {
        reply = await this.consult()
      } catch (error) {
        // An answer with its doubts marked is worth more than an error.
        if (calls.standingDraft && !context.signal.aborted) return calls.standingDraft
        throw error
      }
      const ending = reply.calls.length > 0 ? await this.runCalls(reply) : this.askForCalls(reply)
      if (ending) return ending
    }
  }

  private isCorrected(): boolean {
    return this.corrections.push(...this.context.takeCorrections()) > 0
  }

  private async consult(): Promise<Reply> {
    const { context, model, toolbox, transcript } = this
    const last = transcript.messages.at(-1)!
    if (last.role === 'tool' && (await transcript.isFilling(toolbox.tools))) {
      toolbox.offer('note')
      transcript.warn()
    }
    // A local server says whether its model sees only with its first reply.
    toolbox.notice(context.said)
    const adds = toolbox.takeFresh()
    if (adds.length > 0 && last.role !== 'assistant') last.adds = adds
    for (let overflows = 0; ; overflows++) {
      try {
        const prompt = await transcript.prompt([...toolbox.tools])

        const moment = {
          task: `${context.task().text}\n${context.said}`,
          shown: this.calls.shown,
          isFirstTurn: prompt.messages.length === 1,
          hasPage: context.hasPage,
          idle: this.progress.idle,
        }
        return await context.consult(model, { ...prompt, allowedTools: allowedTools(prompt.tools, moment) })
      } catch (error) {
        if (!(error instanceof ContextOverflow) || overflows === MOST_OVERFLOWS) throw error
        await transcript.makeRoom(toolbox.tools)
      }
    }
  }

  private askForCalls({ text, problem, native }: Reply): undefined {
    const said = problem ? '' : text.trim()
    const fault = problem ?? 'The reply called no tool.'
    this.progress.noteUnusable(fault, said)
    if (said) this.transcript.add({ role: 'assistant', text, calls: [], native })
    this.transcript.add({ role: 'user', text: `${fault} Reply with a tool call. To answer the user, call finish.` })
  }

  private async runCalls({
    text,
    calls,
    native,
  }: Pick<Reply, 'text' | 'calls' | 'native'>): Promise<Ending | undefined> {
    const { transcript } = this
    transcript.add({ role: 'assistant', text, calls, native })
    const turn: Done[] = []
    for (const call of calls) {
      const excuse = turn.some(({ ok }) => !ok) ? 'an earlier call failed' : this.isCorrected() && CORRECTED
      const ran = excuse ? notRun(excuse) : await this.calls.run(call, turn.length === 0)
      this.context.signal.throwIfAborted()
      if ('status' in ran && !this.isCorrected()) return ran
      const result = 'status' in ran ? notRun(CORRECTED) : ran
      turn.push({ call, ...result })
      transcript.add({ role: 'tool', call, text: result.text, image: result.image }, result.step)
    }
    const nudge = this.progress.noteTurn(turn)
    if (!nudge) return undefined
    transcript.messages.at(-1)!.text += `\n${nudge}`
    this.toolbox.offerAll()
    return undefined
  }
}
