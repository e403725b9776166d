import type { Commit } from '../../../../shared/lang/language.ts'
import { plainWords } from '../../../../shared/text/words.ts'
import { worst } from '../../policy/commands.ts'
import { carries, contentOf, type Content } from '../../policy/messages/content.ts'
import { isHarmless } from '../../policy/messages/evidence.ts'
import { fieldsOf } from '../../policy/messages/fields.ts'
import { fingerprintOf } from '../../policy/messages/identity.ts'
import { isPageOrForm, type Message } from '../../policy/messages/message.ts'
import { isPlumbing } from '../../policy/messages/names.ts'
import { isTracker } from '../../policy/messages/services.ts'
import { namesUser } from '../../policy/messages/sign-in.ts'
import { namesAction } from '../../policy/messages/signs/of-get.ts'
import { namesAccess, signOf } from '../../policy/messages/signs/of-message.ts'
import { change, type Sign } from '../../policy/messages/signs/sign.ts'
import { StoredViews } from '../../policy/messages/stored-views.ts'
import { onlyLooks, typedInto, type Cause, type GivenInput, type Inputs } from './inputs.ts'
import { OwnMessages } from './own-messages.ts'
import { Postponement } from './postponement.ts'
import type { Sender } from './sender.ts'

/** A message that is not plainly a read, with all that is known of it. */
export interface Suspect {
  content: Content
  sender: Sender
  sign: Sign
  cause: Cause
  fingerprint: string
  risk: Commit
  /** `own` is the page's doing, and `harmless` has the evidence of a read. A `report` is a beacon that says nothing. */
  verdict: 'own' | 'harmless' | 'tracker' | 'report' | 'change'
  /** It is a plain GET, held only for the command before it. It may do no more than open a confirmation. */
  mayOnlyRead: boolean
}

const LONGEST_QUEUED_MS = 60_000
const VIEW_STATE = /\b(layouts?|workspaces?|prefs|preferences|(ui|view) state)( \w+)?$/
const UNDER_PREFERENCES = /(prefs|preferences|(ui|view)_?state)\./i
const FILE_ADDRESS = /\.(zip|gz|tgz|tar|bundle|pdf|csv|xlsx?|docx?)$/i

const hasUnsentCommand = ({ document }: Cause): boolean => document?.command?.scope.hasSent === false

/** It may stem from a recent command that sent nothing, or it holds a choice that has not been sent. */
function mayBeQueued(content: Content, cause: Cause): boolean {
  const command = cause.document?.postponed ?? (hasUnsentCommand(cause) && cause.document!.command)
  if (!command) return false
  const { gesture, at, effect } = command
  if (gesture !== 'types') return performance.now() < at + LONGEST_QUEUED_MS && cause.gesture !== 'searches'
  return effect?.entry?.kind === 'choice' && cause.gesture === 'looks' && carries(content, effect.entry.value)
}

/** An editor deletes its draft once a save has left. By itself, a thing called "Draft …" may be anyone's document. */
function dropsSavedDraft({ message, lastStep }: Content, { input, gesture }: Cause): boolean {
  return message.method === 'DELETE' && /^draft\b/i.test(lastStep) && gesture !== undefined && input!.scope.hasSent
}

/** Tells the page's own messages and the reads from the changes, for one Space. */
export class Triage {
  readonly own = new OwnMessages()
  readonly views = new StoredViews()
  readonly postponement: Postponement
  private signedInBy?: GivenInput

  constructor(private readonly inputs: Inputs) {
    this.postponement = new Postponement(inputs)
  }

  /** Gives nothing for a message that is proof of a read by itself. */
  suspectIn(message: Message, sender: Sender): Suspect | undefined {
    const content = contentOf(message)
    const typed = typedInto(this.inputs.documentIn(sender.tab))
    const stated = signOf(content, typed)
    this.postponement.note(content, stated, sender)
    this.postponement.forgetFinished(this.inputs.documentIn(sender.tab))
    const mayOnlyRead = stated.says === 'proven_read'
    if (mayOnlyRead && !this.postponement.doubts(content, sender)) return undefined
    const sign = mayOnlyRead ? change(undefined) : stated
    const cause = this.inputs.causeOf(message, sender.tab, sign.says === 'change')
    if (sign.says === 'sign_in' && namesUser(content, typed)) this.signedInBy = this.inputs.latest
    const { input, gesture } = cause
    const named = sign.says === 'change' && !dropsSavedDraft(content, cause) ? sign.risk : undefined
    // An input of long ago says little about the kind of a change, unless that change is still owed.
    const isBehind = gesture || input?.scope.isOwed || input === cause.document?.postponed
    const kind = named === 'grant' ? named : (worst([named, isBehind ? input?.kind : undefined]) ?? 'submit')
    const risk = kind === 'submit' && gesture && !onlyLooks(gesture) && namesAccess(content) ? 'grant' : kind
    const facts = { content, sender, sign, cause, risk, mayOnlyRead, fingerprint: fingerprintOf(content) }
    const verdict = this.verdictOn(facts)
    if (verdict === 'own') this.views.noteOwn(content, sender.tab?.url ?? '')
    if (sign.says === 'upkeep' && sign.isOutright && cause.document) this.postponement.noteUpkeep(cause.document)
    return { ...facts, verdict }
  }

  private verdictOn(facts: Omit<Suspect, 'verdict'>): Suspect['verdict'] {
    const { content, sender, sign, cause, risk, fingerprint } = facts
    const { message, url } = content
    const { input, gesture, document } = cause
    const isIdle = gesture === undefined
    const isForm = isPageOrForm(message)
    // An app that signs in without loading a new page starts up only then.
    const isStarting = this.signedInBy !== undefined && this.signedInBy === this.inputs.latest && risk === 'submit'
    const isWayIn = isStarting && message.isRedirect && message.method === 'GET' && !namesAction(content)
    if (cause.isLoading || isWayIn) return 'own'
    // A deletion may bring a whole app's state back to what it was at load.
    const isCommanded = document?.postponed && this.inputs.isUnderWay(document.postponed)
    const mayRepeat = !isForm && !(isCommanded && (sign.says === 'change' || sign.says === 'nothing'))
    if ((!isForm && isStarting) || (mayRepeat && this.own.has(fingerprint))) return 'own'
    const carriesTypedText = typedInto(document).texts.some((text) => carries(content, text))
    // An autosave may hold a number that the agent has typed, or has changed by a control that sent nothing.
    const mayHaveChanged = document?.postponed || (hasUnsentCommand(cause) && document!.command!.gesture !== 'types')
    const isQuiet = isIdle && !carriesTypedText && !mayHaveChanged
    if (mayRepeat && sign.says !== 'change' && this.own.hasWithOtherNumbers(content, isQuiet)) return 'own'
    if (!isForm && isTracker(message.url, sender.tab?.url ?? '')) return 'tracker'

    const href = input?.effect?.href
    const postsToLink = href === message.url && href !== input?.effect?.url && !FILE_ADDRESS.test(url.pathname)
    const isByAddress = !input?.effect || href !== undefined
    const hasOnlyLooked = document !== undefined && !document.command && !isForm
    const mayBeView = risk === 'submit' && !carriesTypedText && !isForm
    const followsLooks = gesture !== undefined && onlyLooks(gesture) && !hasUnsentCommand(cause) && !document?.postponed
    if (mayBeView && this.views.isView(content, { hasOnlyLooked: followsLooks, href })) return 'harmless'
    const weighed = mayBeView ? (this.viewSign(content, cause) ?? sign) : sign
    // A page that has lost its connection queues a change, and sends it along with a later read.
    const vouching = weighed.says === 'nothing' && mayBeQueued(content, cause) ? 'unknown' : gesture
    if (
      isHarmless(weighed, {
        gesture: vouching,
        hasOnlyLooked,
        carriesTypedText,
        posts: isForm || postsToLink,
        isByAddress,
        isUnasked: document?.postponed !== undefined,
      })
    )
      return 'harmless'
    if (isIdle && hasOnlyLooked && risk === 'submit') return 'own'
    if (isIdle && risk !== 'pay' && this.own.noteRepeat(facts)) return 'harmless'
    return message.channel === 'beacon' && sign.says !== 'change' && !carriesTypedText ? 'report' : 'change'
  }

  /** Many apps store what is open and how it is laid out, at load and again after each look. */
  private viewSign(content: Content, cause: Cause): Sign | undefined {
    const names = fieldsOf(content.message.body)
      .map(([name]) => name)
      .filter((name) => !isPlumbing(name))
    const holdsOnlyPreferences = names.length > 0 && names.every((name) => UNDER_PREFERENCES.test(name))
    const isNamed = holdsOnlyPreferences || VIEW_STATE.test(plainWords(content.url.pathname))
    const wasStoredAtLoad = content.message.method === 'PUT' && this.own.hasShapeOf(content)
    if (isNamed) return { says: wasStoredAtLoad ? 'upkeep' : 'maybe_upkeep' }
    // The same address may store a whole app's state, and with it a change that the page has not sent yet.
    return wasStoredAtLoad && !hasUnsentCommand(cause) && !cause.document?.postponed ? { says: 'nothing' } : undefined
  }
}
