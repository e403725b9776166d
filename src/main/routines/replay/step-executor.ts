import type { ActStep, ElementQuery, ElementStep } from '../../../shared/page/element-query.ts'
import type { ActionResult, Failure, Finding } from '../../../shared/results/items.ts'
import { has, itemOf } from '../../../shared/results/result.ts'
import type { ActionCall } from '../../actions/action.ts'
import { actCall, findCall } from '../../actions/intents/typed-calls.ts'
import { formatStep } from '../../page/locate/phrases/phrase.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import { formatTarget } from '../../page/locate/phrases/target-phrase.ts'
import type { ActionStep } from '../language/instruction.ts'
import type { Send, StepHost } from './step-host.ts'

const PATIENCE_SECONDS = 5
const MOST_NAMED_CANDIDATES = 3
export const DOWNLOAD_CALL: ActionCall = { action: 'wait', args: { download: true, seconds: 50 } }

/** The page has nothing that clearly fits a step, which the user can mend by showing it. */
export class NotFound extends Error {}

function findingIn({ items }: ActionResult): Finding | undefined {
  return itemOf(items, 'finding')?.finding
}

/** Whether `act` or `find-best` found no clear element, and so did nothing. */
export function isInDoubt(result: ActionResult): boolean {
  const search = itemOf(result.items, 'form') ?? findingIn(result)
  return search !== undefined && search.verdict !== 'clear'
}

/** A failure in words for the user, who has no use for refs or for the advice that an agent gets. */
export function explain({ code, subject, reason }: Failure): string {
  if (code === 'denied') return 'You did not approve it.'
  return subject ? `It ${reason}` : reason
}

export class NotDone extends Error {
  constructor(readonly result: ActionResult) {
    super(explain(itemOf(result.items, 'error')!))
  }
}

/** Throws unless the action was done. */
export function required(result: ActionResult): ActionResult {
  if (result.status !== 'done') throw new NotDone(result)
  return result
}

function plainCall({ verb, value: text }: ElementStep, target: string): ActionCall {
  if (verb === 'check' || verb === 'uncheck') return { action: 'check', args: { target, checked: verb === 'check' } }
  return { action: verb === 'type' ? 'fill' : verb === 'choose' ? 'select' : verb, args: { target, text } }
}

function describeDoubt(target: ElementQuery, { verdict, candidates }: Finding): string {
  const names = candidates
    .slice(0, MOST_NAMED_CANDIDATES)
    .map(({ role, name, place }) => `the ${role} ${quote(name)}${place ? ` in ${quote(place)}` : ''}`)
  if (verdict === 'none') return `The page has nothing that fits ${formatTarget(target)}.`
  return `It is not clear what ${formatTarget(target)} means on this page. It could be ${names.join(' or ')}.`
}

/** Finds one step's elements and acts on them: by the cache and the ranker, and failing those by a model's choice. */
export class StepExecutor {
  /** The labels under which a model found the step's elements, by the names that the step has for them. */
  readonly renamed = new Map<string | undefined, string>()

  constructor(
    readonly host: StepHost,
    /** Adds a remark to the run's answer. */
    readonly note: (text: string) => void,
  ) {}

  /** Sends a call that commits nothing, and so needs no record that it was begun. */
  readonly look: Send = (call) => this.host.act(call)

  /** Does the call again if the user took the Space over before it ran. */
  async do(call: ActionCall, send = this.look): Promise<ActionResult> {
    const args = Object.fromEntries(Object.entries(call.args as object).filter(([, value]) => value !== undefined))
    const result = await send({ ...call, args })
    return itemOf(result.items, 'error')?.code === 'taken_over' ? this.do(call, send) : result
  }

  async has(target: ElementQuery): Promise<boolean> {
    const result = await this.do(findCall(target))
    return findingIn(required(result))!.verdict !== 'none'
  }

  /** Finds the element, and gives its ref. */
  async locate(target: ElementQuery): Promise<string> {
    const result = await this.patiently(findCall(target), target)
    const finding = findingIn(required(result))!
    return finding.verdict === 'clear' ? finding.ref! : this.resolve(formatTarget(target), target, finding)
  }

  /** The step's call, with the refs of its elements. */
  async callFor({ action, args, target, to }: ActionStep): Promise<ActionCall> {
    return {
      action,
      args: { ...args, target: target && (await this.locate(target)), to: to && (await this.locate(to)) },
    }
  }

  async perform(step: ActStep, send: Send): Promise<ActionResult> {
    if (step.verb === 'form') return required(await this.patiently(actCall(step), step.fields[0]!.target, send))
    let result = await this.patiently(actCall(step), step.target, send)
    if (isInDoubt(result)) {
      // The model is not shown the value, which may be a secret.
      const target = await this.resolve(formatStep({ ...step, value: undefined }), step.target, findingIn(result)!)
      result = await this.do(plainCall(step, target), send)
    } else if (findingIn(result)?.source === 'healed') {
      this.note(`The page has changed, and ${formatTarget(step.target)} was found again.`)
    }
    // Some fields, such as a card's number, are for the user alone to fill.
    return step.verb === 'type' && has(result.items, 'handed_back') ? result : required(result)
  }

  async pick(step: string, candidates: string[]): Promise<number | undefined> {
    const { healer } = this.host
    const index = await healer?.pick(step, candidates)
    if (index !== undefined) this.note(`The page has changed. For ${step}, ${healer!.name} chose ${candidates[index]}.`)
    return index
  }

  /** Gives a page that is still loading the time to show the words. */
  async waitFor(words: string | undefined): Promise<void> {
    await this.do({ action: 'wait', args: { text: words?.slice(0, 500) || undefined, seconds: PATIENCE_SECONDS } })
  }

  private async patiently(call: ActionCall, { name, row }: ElementQuery, send = this.look): Promise<ActionResult> {
    const result = await this.do(call, send)
    if (!isInDoubt(result)) return result
    await this.waitFor(row ?? name)
    return this.do(call, send)
  }

  private async resolve(step: string, target: ElementQuery, doubt: Finding): Promise<string> {
    // A row or a position picks one record, so a model must not choose another in its place.
    const candidates = target.row || target.ordinal || target.loopRow ? [] : doubt.candidates
    const index = await this.pick(
      step,
      candidates.map(({ role, name }) => `the ${role} ${quote(name)}`),
    )
    if (index === undefined) throw new NotFound(describeDoubt(target, doubt))
    const { name, ref } = candidates[index]!
    if (target.name && name) this.renamed.set(target.name, name)
    return ref
  }
}
