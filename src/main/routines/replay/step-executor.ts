import { outcomeOf } from '../../../shared/results/outcome.ts'
import type { Outcome } from '../../../shared/socket/protocol.ts'
import { APPROVED, wasHandedBack } from '../../../shared/tasks/step-output.ts'
import type { ActionCall } from '../../actions/action.ts'
import type { Model } from '../../models/model.ts'
import type { Finding } from '../../page/locate/finding.ts'
import {
  formatStep,
  formatTarget,
  parseTarget,
  quote,
  type ElementStep,
  type Step,
  type TargetPhrase,
} from '../../page/locate/phrases/phrase.ts'
import type { TaskContext } from '../../tasks/runner/task-context.ts'
import { pickAmong } from './healing.ts'

const PATIENCE_SECONDS = 5
const MOST_NAMED_CANDIDATES = 3
const ADVICE_FOR_AGENTS =
  /\s*(Take a (new )?snapshot|Do not try it|Use (find|read|wait|scroll|tabs|a ref|click))[^.]*\.?/g
const NOT_RUN = 'The user took over, and this action was not run.'

export type Send = (call: ActionCall) => Promise<Outcome>

interface Listener {
  note(text: string): void
  /** A model has found the element under another name. */
  rename(from: string, to: string): void
}

/** Set when `act` or `find-best` found no clear element, and so did nothing. */
export function doubtIn({ data }: Outcome): Finding | undefined {
  const finding = data as Finding | undefined
  return finding?.verdict === 'none' || finding?.verdict === 'unclear' ? finding : undefined
}

/** Throws, in words for the user, unless the action was done. */
export function required(outcome: Outcome): Outcome {
  if (outcome.status === 'done') return outcome
  const reason = outcome.text.split('\n').find((line) => line !== APPROVED && !line.startsWith('Found @')) ?? ''
  const plain = reason.replace(ADVICE_FOR_AGENTS, '').replace(/^@\d+/, 'It').replace(/@\d+/g, 'it')
  throw new Error(plain.includes('The user denied') ? 'You did not approve it.' : plain)
}

/** The standard wording, except that a name without quotes stays so, since it may be only part of the label. */
function wordsFor(target: TargetPhrase): string {
  const { name, quoted } = target
  const standard = formatTarget(target)
  const bare = name && !quoted ? standard.replace(quote(name), () => name) : standard
  const reread = parseTarget(bare)
  return !('problem' in reread) && formatTarget(reread) === standard ? bare : standard
}

function plainCall({ verb, value: text }: ElementStep, target: string): ActionCall {
  if (verb === 'check' || verb === 'uncheck') return { action: 'check', args: { target, checked: verb === 'check' } }
  return { action: verb === 'type' ? 'fill' : verb === 'choose' ? 'select' : verb, args: { target, text } }
}

function describeDoubt(target: TargetPhrase, { verdict, candidates }: Finding): string {
  const names = candidates
    .slice(0, MOST_NAMED_CANDIDATES)
    .map(({ role, name, place }) => `the ${role} ${quote(name)}${place ? ` in ${quote(place)}` : ''}`)
  if (verdict === 'none') return `The page has nothing that fits ${formatTarget(target)}.`
  return `It is not clear what ${formatTarget(target)} means on this page. It could be ${names.join(' or ')}.`
}

/** Finds one step's elements and acts on them: by the cache and the ranker, and failing those by a model's choice. */
export class StepExecutor {
  constructor(
    readonly context: TaskContext,
    /** Missing when no model is ready, or when this step must not be left to one. */
    private readonly model: Model | undefined,
    private readonly listener: Listener,
  ) {}

  note(text: string): void {
    this.listener.note(text)
  }

  /** For a call that commits nothing. */
  readonly look: Send = (call) => this.context.act(call).then(outcomeOf)

  /** Does the call again if the user took the Space over before it ran. */
  async do(call: ActionCall, send = this.look): Promise<Outcome> {
    const args = Object.fromEntries(Object.entries(call.args as object).filter(([, value]) => value !== undefined))
    const outcome = await send({ ...call, args })
    return outcome.text.startsWith(NOT_RUN) ? this.do(call, send) : outcome
  }

  async has(target: TargetPhrase): Promise<boolean> {
    const outcome = await this.do({ action: 'find-best', args: { intent: wordsFor(target) } })
    return doubtIn(required(outcome))?.verdict !== 'none'
  }

  /** The element's ref. */
  async locate(target: TargetPhrase): Promise<string> {
    const outcome = await this.patiently({ action: 'find-best', args: { intent: wordsFor(target) } }, target)
    const doubt = doubtIn(outcome)
    return doubt ? this.resolve(formatTarget(target), target, doubt) : (required(outcome).data as Finding).ref!
  }

  async perform(step: Step, send: Send): Promise<Outcome> {
    if (step.verb === 'form') {
      const fields = step.fields.map(({ target, value }) => `${wordsFor(target)}: ${quote(value)}`)
      const call = { action: 'act', args: { intent: `Fill in the form with ${fields.join(', ')}` } }
      return required(await this.patiently(call, step.fields[0]!.target, send))
    }
    // The value stays out of the phrase, which is cached and may be shown to a model.
    const intent = formatStep({ ...step, value: undefined }).replace(formatTarget(step.target), () =>
      wordsFor(step.target),
    )
    const call = { action: 'act', args: { intent, text: step.value } }
    let outcome = await this.patiently(call, step.target, send)
    const doubt = doubtIn(outcome)
    if (doubt) {
      const target = await this.resolve(intent, step.target, doubt)
      outcome = await this.do(plainCall(step, target), send)
    } else if ((outcome.data as Finding | undefined)?.source === 'healed') {
      this.note(`The page has changed, and ${formatTarget(step.target)} was found again.`)
    }
    // Some fields, such as a card's number, are for the user alone to fill.
    return step.verb === 'type' && wasHandedBack(outcome.text) ? outcome : required(outcome)
  }

  async pick(step: string, candidates: string[]): Promise<number | undefined> {
    const index = this.model && (await pickAmong(this.context, this.model, step, candidates))
    if (index !== undefined)
      this.note(`The page has changed. For ${step}, ${this.model!.name} chose ${candidates[index]}.`)
    return index
  }

  /** Gives a page that is still loading the time to show the words. */
  async waitFor(words: string | undefined): Promise<void> {
    await this.do({ action: 'wait', args: { text: words?.slice(0, 500) || undefined, seconds: PATIENCE_SECONDS } })
  }

  private async patiently(call: ActionCall, { name, row }: TargetPhrase, send = this.look): Promise<Outcome> {
    const outcome = await this.do(call, send)
    if (!doubtIn(outcome)) return outcome
    await this.waitFor(row ?? name)
    return this.do(call, send)
  }

  private async resolve(step: string, target: TargetPhrase, doubt: Finding): Promise<string> {
    // A row or a position is data. If it is not there, no other will do.
    const candidates = target.row || target.ordinal ? [] : doubt.candidates
    const index = await this.pick(
      step,
      candidates.map(({ role, name }) => `the ${role} ${quote(name)}`),
    )
    if (index === undefined) throw new Error(describeDoubt(target, doubt))
    const { name, ref } = candidates[index]!
    if (target.name && name) this.listener.rename(target.name, name)
    return ref
  }
}
