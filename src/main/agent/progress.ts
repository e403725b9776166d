import type { ResultItem } from '../../shared/results/items.ts'
import { has, itemOf, withoutRefs } from '../../shared/results/result.ts'
import { clip } from '../../shared/text/strings.ts'
import type { ToolCall } from '../models/model.ts'

const MOST_UNUSABLE_REPLIES = 3
const MOST_FAILED_TURNS = 8
const FAILED_TURNS_TO_WARN = 3
const REPEATS_TO_WARN = 3
const REPEATS_TO_STOP = 5

export interface Done {
  call: ToolCall
  ok: boolean
  text: string
  items?: ResultItem[]
}

/** What a call showed, in a form that is equal for two visits to one page. */
function gistOf({ text, items }: Done): string {
  return items ? JSON.stringify(withoutRefs(items)) : text
}

function showsNewPage({ items = [] }: Done): boolean {
  return has(items, 'page')
}

/** Notices a model that is getting nowhere. Its methods throw once it is time to give up. */
export class Progress {
  /** The calls that failed, changed nothing or showed nothing new, since the last that did. */
  idle: ToolCall[] = []
  private readonly results = new Set<string>()
  private readonly seen = new Set<string>()
  /** How often each turn has come round since the last one that was new. */
  private readonly repeats = new Map<string, number>()
  private unusable = 0
  private failedTurns = 0

  noteUnusable(problem: string, said: string): void {
    if (++this.unusable < MOST_UNUSABLE_REPLIES) return
    const quote = said ? `\n\nIt said: ${clip(said, 1000)}` : ''
    throw new Error(
      `The model's replies could not be used, ${this.unusable} times in a row. ${problem} Try again, or choose another model.${quote}`,
    )
  }

  /** Returns a nudge when the model seems stuck. */
  noteTurn(turn: Done[]): string | undefined {
    this.unusable = 0
    for (const done of turn.slice(0, turn.findIndex(({ ok }) => !ok) + 1 || undefined)) this.noteCall(done)
    const failure = turn.find(({ ok }) => !ok)?.text.split('\n')[0]
    this.failedTurns = failure === undefined ? 0 : this.failedTurns + 1
    const error = failure ? ` The last error: ${clip(failure, 300)}` : ''
    if (this.failedTurns === MOST_FAILED_TURNS)
      throw new Error(`The last ${this.failedTurns} steps all failed, so the task was stopped.${error}`)

    // Within a page, refs tell look-alike controls apart.
    const staysOnPage = turn.every((done) => done.ok && !showsNewPage(done))
    const trace = JSON.stringify(
      turn.map((done) => {
        const { name, args } = done.call
        return staysOnPage ? [name, args, done.text] : [name, JSON.stringify(args).replace(/@\d+/g, ''), gistOf(done)]
      }),
    )
    // Working through a list comes back to the same page again and again, with something new between.
    if (!this.seen.has(trace)) this.repeats.clear()
    this.seen.add(trace)
    const times = (this.repeats.get(trace) ?? 0) + 1
    this.repeats.set(trace, times)
    if (times === REPEATS_TO_STOP)
      throw new Error(`The model kept repeating one step with the same result, so the task was stopped.${error}`)
    if (times >= REPEATS_TO_WARN)
      return `note: you have done this ${times} times with the same result. Do something else, or finish.`
    return this.failedTurns >= FAILED_TURNS_TO_WARN
      ? 'note: this keeps failing. Try another way, or finish.'
      : undefined
  }

  private noteCall(done: Done): void {
    const { call, ok, text, items = [] } = done
    // A page that was opened again has new refs, and nothing new.
    const result = showsNewPage(done) ? gistOf(done) : text
    const isIdle = !ok || itemOf(items, 'unchanged')?.code === 'nothing' || this.results.has(result)
    this.results.add(result)
    this.idle = isIdle ? [...this.idle, call] : []
  }
}
