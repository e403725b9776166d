import { isDeepStrictEqual } from 'node:util'
import { inert } from '../../../../shared/results/inert.ts'
import type { Card } from '../../../../shared/tasks/pause.ts'
import { clip } from '../../../../shared/text/strings.ts'
import { ActionError } from '../../../page/errors.ts'
import { paymentsIn, type Spending } from '../../limits/spending.ts'
import type { Effect } from '../../policy/effect.ts'
import { forbids, judgePayment, wantsAnswer } from '../../policy/judge.ts'
import { carries, carriesFile, wordsOfMessage } from '../../policy/messages/content.ts'
import { shapeOf, signatureOf } from '../../policy/messages/identity.ts'
import type { Message } from '../../policy/messages/message.ts'
import { ApprovalScope } from '../approval-scope.ts'
import { allowanceFor, askApproval, denial, refusal, withEarlier, type GateDependencies } from '../asking.ts'
import type { Caller } from '../caller.ts'
import { changeOn } from '../cards/card.ts'
import type { Cards } from '../cards/cards.ts'
import type { Subject } from '../permissions.ts'
import type { Origin } from '../receipts/origin.ts'
import type { Receipts } from '../receipts/receipts.ts'
import type { HeldMessages } from './held-messages.ts'
import { onlyLooks, typedInto, type GivenInput, type Inputs } from './inputs.ts'
import type { Sender } from './sender.ts'
import { Triage, type Suspect } from './triage.ts'

/** A message on its way to a decision. */
interface Case extends Suspect {
  caller: Caller
  subject: Subject
  /** What the user has answered for the input behind it. */
  scope: ApprovalScope
  /** The chip of a limit that wants a pause here, so that only the user's answer to this very input will do. */
  wantsPause?: string
  /** The user denied this very message before, when another control sent it. */
  wasDenied: boolean
  heldAt: number
  /** The page stopped waiting while the message was held. */
  hasGivenUp?: boolean
}

/** What earlier refusals mean for a message. It is `retried` by the page itself, and sent `again` by a new input. */
type Standing = 'clear' | 'retried' | 'like_refused' | 'again' | 'again_by_other_control'

const ANSWER_PATIENCE_MS = 5000
const GAVE_UP = new ActionError(
  'no_effect',
  'The user approved this, but the page had stopped waiting, so nothing was sent.',
  'Do it again: it will not be asked twice.',
)

function describe({ content: { message, url } }: Suspect): string {
  const address = inert(clip(url.host + url.pathname, 120))
  return message.channel === 'socket' ? `a message to ${address}` : `the request ${message.method} ${address}`
}

/** The input behind a message. An input of long ago says nothing, unless its change is still owed. */
const inputBehind = ({ cause: { input, gesture } }: Suspect): GivenInput | undefined =>
  gesture || input?.scope.isOwed ? input : undefined

const effectBehind = (suspect: Suspect): Effect | undefined => inputBehind(suspect)?.effect

const controlOf = (input: GivenInput | undefined): string =>
  `${input?.summary} ${input?.effect?.inRow && input.effect.context}`

function originOf({ scope, cause }: Case): Origin {
  return { scope, effect: cause.input?.effect, entries: cause.document?.entries ?? [] }
}

/** Lets out, holds or refuses the messages of one Space that may change something. */
export class Changes {
  readonly triage: Triage
  /** When each message that has left should have had its answer. */
  private readonly unanswered = new Map<Message, number>()
  /** The fingerprints of approved messages that their page gave up on. */
  private readonly stillApproved = new Set<string>()
  /** The messages that wait for the user. A page that loads meanwhile may send one of them again from its outbox. */
  private readonly waiting = new Set<Case>()

  constructor(
    private readonly dependencies: GateDependencies,
    private readonly inputs: Inputs,
    private readonly held: HeldMessages,
    private readonly receipts: Receipts,
    private readonly cards: Cards,
  ) {
    this.triage = new Triage(inputs)
  }

  get isAwaitingAnswer(): boolean {
    return [...this.unanswered.values()].some((giveUpAt) => performance.now() < giveUpAt)
  }

  decide(message: Message, sender: Sender, caller: Caller): Promise<boolean> | boolean {
    const suspect = this.triage.suspectIn(message, sender)
    if (!suspect) return true
    const { content, cause, sign, fingerprint } = suspect

    const standing = this.standingOf(suspect)
    // The agent has been told of that refusal already.
    if (standing === 'retried') return false
    if (standing === 'like_refused')
      return this.held.note(`${describe(suspect)} was held back, since one like it was not allowed`)
    const isWaiting = [...this.waiting].some((each) => each.fingerprint === fingerprint)
    const verdict = standing === 'clear' && !isWaiting ? suspect.verdict : 'change'
    if (verdict === 'tracker') return false

    const words = wordsOfMessage(content)
    const typed = typedInto(cause.document).texts
    const subject: Subject = {
      origin: content.url.origin.replace(/^ws/, 'http'),
      risk: suspect.risk,
      // Only a message with nothing against it can be one that only reads.
      signature: sign.says !== 'change' && cause.gesture !== 'changes' ? signatureOf(content, typed) : undefined,
    }
    const scope = this.scopeFor(suspect)
    const wantsPause = wantsAnswer(caller.limits, words, suspect.risk, effectBehind(suspect))
    const wasDenied = standing === 'again_by_other_control'
    const held: Case = { ...suspect, caller, subject, scope, wantsPause, wasDenied, heldAt: performance.now() }

    const isRead = standing === 'clear' && this.dependencies.permissions.isRead(subject)
    const isChange = verdict === 'change' && !isRead
    // What is not a change may be a read in disguise, so only a limit that names it holds it back.
    const isRestricted = isChange || verdict === 'own' || sign.says === 'upkeep' || sign.says === 'maybe_upkeep'
    const limits = isChange ? caller.limits : { ...caller.limits, readOnly: false }
    const limit =
      isRestricted && !isRead && forbids(limits, words, isChange ? suspect.risk : undefined, effectBehind(suspect))
    if (limit) return this.turnDown(held, refusal(`${limit}, and the page tried ${describe(suspect)}`))
    // Upkeep that comes while the agent does nothing is the page's own, also when it next falls within a command.
    const isIdleUpkeep = verdict === 'harmless' && sign.says === 'maybe_upkeep' && !cause.gesture
    if (verdict === 'own' || isIdleUpkeep) this.triage.own.add(content, fingerprint)
    if (verdict === 'report' && !isRead) return this.decideReport(held)
    if (!isChange) {
      this.cards.noteLeft(content)
      return true
    }
    if (this.isCovered(held)) return this.letOut(held)
    void message.fate?.().then(({ kind }) => (held.hasGivenUp = kind === 'gave_up'))
    const page =
      cause.document?.isBeingLeft || cause.document !== this.inputs.documentIn(sender.tab) ? undefined : sender.page
    this.waiting.add(held)
    const decision = this.held.inTurn(
      page,
      (signal) => this.ask(held, signal),
      () => this.turnDown(held),
    )
    return Promise.resolve(decision).finally(() => this.waiting.delete(held))
  }

  private standingOf({ content, sender, sign, cause: { input, gesture }, fingerprint }: Suspect): Standing {
    const refused = this.dependencies.refusals.against(content, sender)
    if (!refused) return 'clear'
    const isAnew = gesture !== undefined && input!.at > refused.at
    if (refused.match !== 'exact' && (sign.says === 'named_read' || this.triage.own.has(fingerprint))) return 'clear'
    if (refused.match === 'alike') return isAnew ? 'again' : 'like_refused'
    // This agent has not been told of a refusal from before a restart.
    const retry = refused.isFromEarlierStart ? 'like_refused' : 'retried'
    if (!isAnew) return retry
    if (controlOf(input) === refused.control) return 'again'
    return refused.match === 'exact' && onlyLooks(input!.gesture) ? retry : 'again_by_other_control'
  }

  /** An approved change that the page delayed may arrive during a later input, which must not pass for it. */
  private scopeFor({ cause: { input, gesture }, content, sign }: Suspect): ApprovalScope {
    const isCommand = gesture !== undefined && !onlyLooks(input!.gesture)
    const isLike = ({ kind, document }: GivenInput): boolean =>
      (sign.says === 'change' && sign.risk !== 'submit' && sign.risk === kind) ||
      (kind === 'send' && typedInto(document).texts.some((text) => carries(content, text)))
    const owed = this.inputs.owed.findLast(
      (each) => each === input || (this.inputs.isOpen(each) && (!isCommand || isLike(each))),
    )
    return owed?.scope ?? (gesture && input!.scope) ?? new ApprovalScope()
  }

  private isCovered({ content, scope, risk, wantsPause, wasDenied, fingerprint }: Case): boolean {
    if (this.stillApproved.delete(fingerprint)) {
      this.held.unblock(GAVE_UP)
      return true
    }
    if (wasDenied) return false
    if (risk === 'submit' && !wantsPause && scope.attached.some((name) => carriesFile(content, name))) return true
    return (!wantsPause || scope.isApproved) && scope.spend(risk, shapeOf(content))
  }

  /** A beacon gets no answer, so it is seldom more than a report on the visitor, and not worth a question. */
  private decideReport({ subject, scope, risk, content, caller }: Case): boolean {
    const { permissions, space } = this.dependencies
    if (scope.covers(risk) || (!caller.limits.readOnly && permissions.allowance(space, subject))) return true
    return this.held.note(`a background report to ${content.url.host}${clip(content.url.pathname, 60)} was held back`)
  }

  private async ask(held: Case, signal: AbortSignal): Promise<boolean> {
    const { caller, scope, content, wasDenied, fingerprint, cause } = held
    // A page that times out may have tried several times by now, and only a try that still waits can leave.
    if (held.hasGivenUp && this.stillApproved.has(fingerprint)) return false
    if (this.isCovered(held)) return this.letOut(held)
    const refused = this.dependencies.refusals.against(content, held.sender)
    const isOfDeniedBurst = !cause.gesture && refused !== undefined && refused.at > held.heldAt
    if (scope.isDenied || isOfDeniedBurst) return this.turnDown(held, undefined, false)
    const spending = this.spendingOf(held)
    if (spending.kind === 'over') return this.turnDown(held, refusal(spending.reason))
    if (spending.kind === 'unknown') held.wantsPause = spending.doubt

    const mustAsk = held.wantsPause !== undefined || wasDenied
    const earlier = this.receipts.earlierLike(originOf(held))
    const described = { summary: cause.input?.summary ?? '', entries: cause.document?.entries ?? [] }
    const { subject, allowedBy } = mustAsk
      ? { subject: held.subject, allowedBy: undefined }
      : await allowanceFor(this.dependencies, caller, held.subject, described, earlier)
    const { risk } = subject
    const picture = allowedBy ? undefined : await this.lookAtPage(held)
    signal.throwIfAborted()
    const card = { ...this.cardFor(held, risk), picture }
    if (allowedBy) {
      scope.allowAsRemembered(risk)
      scope.receipt = this.receipts.allowed(changeOn(card), allowedBy, originOf(held))
      return this.letOut(held)
    }
    const answer = await askApproval(
      this.dependencies,
      caller,
      withEarlier(card, earlier),
      mustAsk ? undefined : subject,
      signal,
    )
    if (answer.kind !== 'approved') {
      scope.isDenied ||= !wasDenied
      return this.turnDown(held, denial(describe(held), answer))
    }
    // Another part of the task may have paid while the card waited.
    const now = this.spendingOf(held)
    if (now.kind !== 'within' && !isDeepStrictEqual(now, spending)) return this.ask(held, signal)
    this.dependencies.refusals.remove(fingerprint)
    // "This only reads" says nothing about the input's other messages.
    if (answer.remember === 'reads') return true
    if (held.hasGivenUp) {
      this.stillApproved.add(fingerprint)
      this.receipts.blocked(changeOn(card), 'undecided', originOf(held))
      return this.held.block(GAVE_UP)
    }
    scope.approve(risk)
    scope.spend(risk, shapeOf(content))
    scope.receipt = this.receipts.allowed(changeOn(card), 'user', originOf(held))
    return this.letOut(held)
  }

  private spendingOf(held: Case): Spending {
    return judgePayment(held.caller.limits, held.risk, effectBehind(held), paymentsIn(this.receipts.all))
  }

  /** Reads the page for a card, if it can still be read, and gives its picture. */
  private async lookAtPage(held: Case): Promise<string | undefined> {
    const { content, cause, sender, caller } = held
    const { page, tab } = sender
    if (!page || cause.document !== this.inputs.documentIn(tab)) return undefined
    const input = inputBehind(held)
    const isLeaving = content.message.channel === 'page'
    if (input && !isLeaving) await this.cards.read(input.source, page)
    const showsSecret =
      cause.document?.entries.some(
        ({ kind, value }) => kind === 'secret' || this.dependencies.space.secrets.has(value),
      ) || input?.effect?.form?.hasCard === true
    return caller.waitsForUser ? this.cards.picture(page, { isLeaving, showsSecret }) : undefined
  }

  private cardFor(held: Case, risk: Subject['risk']): Card {
    const { content, cause, wantsPause: rule } = held
    return this.cards.forMessage(content, inputBehind(held)?.source, cause.document?.entries ?? [], { risk, rule })
  }

  private letOut(held: Case): true {
    const { scope, content, fingerprint, risk } = held
    const { message } = content
    const receipt = (scope.receipt ??= this.receipts.allowed(
      changeOn(this.cardFor(held, risk)),
      'user',
      originOf(held),
    ))
    if (held.cause.document) held.cause.document.postponed = undefined
    if (held.mayOnlyRead) {
      this.receipts.noteRead()
      return true
    }
    this.receipts.sent(receipt, message, held.sender.page, held.cause.input)
    scope.hasSent = true
    this.inputs.noteChange(message, held.cause.document)
    this.cards.noteLeft(content)
    this.cards.noteChanged(inputBehind(held)?.source, held.cause.document?.entries ?? [])
    this.dependencies.refusals.remove(fingerprint)
    this.triage.own.noteAllowed(held)
    this.triage.views.noteChanged(content)
    if (!message.fate) return true
    this.unanswered.set(message, performance.now() + ANSWER_PATIENCE_MS)
    void message.fate().then(() => this.unanswered.delete(message))
    return true
  }

  /** The message does not leave, now or later. */
  private turnDown(held: Case, why?: ActionError, needsReceipt = true): false {
    const { content, sender, cause, verdict } = held
    const isPagesOwn = verdict === 'own' && !cause.gesture && !sender.isWorker
    const { refusals, space } = this.dependencies
    refusals.add(content, sender, { control: controlOf(cause.input), isPagesOwn, isSignedOut: space.signedOut })
    const code = !why ? 'undecided' : why.code === 'denied' ? 'denied' : 'refused'
    if (needsReceipt) this.receipts.blocked(changeOn(this.cardFor(held, held.risk)), code, originOf(held))
    return why ? this.held.block(why) : false
  }
}
