import type { Commit } from '../../../../shared/lang/language.ts'
import type { AgentTab } from '../../../browser/spaces/agent-space.ts'
import type { Page } from '../../../page/page.ts'
import type { Effect, Entry } from '../../policy/effect.ts'
import { GESTURES, type Gesture } from '../../policy/gesture.ts'
import { carries, contentOf } from '../../policy/messages/content.ts'
import { isPageOrForm, type Message } from '../../policy/messages/message.ts'
import type { Typed } from '../../policy/messages/sign-in.ts'
import type { ApprovalScope } from '../approval-scope.ts'
import type { Source } from '../cards/proposal.ts'

/** One thing that the agent does to a page. */
export interface Input {
  page: Page
  summary: string
  /** Scrolling, pointing and opening an address have none. */
  effect?: Effect
  gesture: Gesture
  /** What a change that follows it would be. */
  kind?: Commit
  scope: ApprovalScope
  /** For the card of a change that follows it. */
  source: Source
  leavesPage?: boolean
  /** It evidently commits, and is asked about only once it sends something. */
  isPostponed?: boolean
}

export interface GivenInput extends Input {
  document: TouchedDocument | undefined
  at: number
  /** Until then a message is most likely its direct effect. */
  liveUntil: number
  /** When the last timer that it set goes off, as an undo delay does. */
  dueAt: number
  /** The page took itself to be offline just after it. */
  wasOffline?: boolean
}

/** A document that the agent has given input to. */
export interface TouchedDocument {
  /** Which of its tab's documents it is. */
  number: number
  url: string
  entries: Entry[]
  /** The latest input that did more than look. */
  command?: GivenInput
  /** The latest postponed input, until a change has left. The page may hold what it did. */
  postponed?: GivenInput
  /** The commands that have sent no change, and which a page that is offline may therefore have queued. */
  unsent: GivenInput[]
  /** The addresses of the frames that have loaded since the latest input. */
  newFrames: Set<string>
  isBeingLeft: boolean
}

/** Where a message may come from. */
export interface Cause {
  /** The agent has given the document no input, so what it sends is its own doing. */
  isLoading: boolean
  /** The input that may be under way, or else the one that is most likely behind the message. */
  input?: GivenInput
  /** Missing when no input is under way or has a timer running. */
  gesture?: Gesture
  document?: TouchedDocument
}

// A page may send its message from a short timer, just after the action has returned.
const GRACE_MS = 1500
// An approved change that the page has not sent is honoured for this long, whatever delays it.
const LONGEST_OWED_MS = 60_000
const MOST_ENTRIES = 200

export const onlyLooks = (gesture: Gesture): boolean => gesture === 'looks' || gesture === 'searches'
export const withoutFragment = (url: string): string => url.split('#', 1)[0]!

const mayCommit = ({ gesture, effect }: Input): boolean =>
  gesture === 'types' ? effect?.entry?.kind === 'choice' || effect?.entry?.kind === 'tick' : !onlyLooks(gesture)
const isUnsent = ({ scope }: GivenInput): boolean => !scope.hasSent

/** Whether the page may have kept a command's change back while it could not reach the message's host. */
function mayHaveQueued(document: TouchedDocument | undefined, { url }: Message): boolean {
  const wasCutOff = ({ wasOffline, page, at }: GivenInput): boolean => wasOffline || page.outages.hasHad(url, at)
  return document?.unsent.some((input) => isUnsent(input) && wasCutOff(input)) ?? false
}

/** A frame that has loaded since the last input starts up as any new page does, unless a command may work through it. */
function startsFrame({ newFrames, entries, command }: TouchedDocument, message: Message): boolean {
  if (!newFrames.has(withoutFragment(message.frameUrl ?? ''))) return false
  const isOwed = command !== undefined && isUnsent(command) && (command.gesture === 'changes' || command.scope.isOwed)
  const content = contentOf(message)
  return !isOwed && !entries.some(({ kind, value }) => kind !== 'search' && carries(content, value))
}

function withEntry(entries: Entry[], entry: Entry): Entry[] {
  const last = entries.at(-1)
  const goesOn = entry.isKey && last?.kind === entry.kind && last.label === entry.label
  return goesOn ? [...entries.slice(0, -1), { ...entry, value: last.value + entry.value }] : [...entries, entry]
}

export function typedInto(document: TouchedDocument | undefined): Typed {
  const valuesOf = (kind: Entry['kind']): string[] =>
    document?.entries.flatMap((entry) => (entry.kind === kind && entry.value ? entry.value : [])) ?? []
  return { passwords: valuesOf('secret'), texts: valuesOf('text') }
}

/** Remembers what one Space's agent did, to tell which input a message comes from. */
export class Inputs {
  private recent: GivenInput[] = []
  private readonly documents = new WeakMap<AgentTab, TouchedDocument>()

  get latest(): GivenInput | undefined {
    return this.recent.at(-1)
  }

  /** Until then the page may still send something for an input. */
  get busyUntil(): number {
    return Math.max(0, ...this.recent.flatMap(({ liveUntil, dueAt }) => [liveUntil, dueAt + GRACE_MS]))
  }

  /** The inputs whose change was approved or allowed, and has not been sent. */
  get owed(): GivenInput[] {
    const now = performance.now()
    return this.recent.filter((input) => input.scope.isOwed && (this.isOpen(input, now) || this.isLastWord(input, now)))
  }

  documentIn(tab: AgentTab | undefined): TouchedDocument | undefined {
    const document = tab && this.documents.get(tab)
    return document?.number === tab?.documents ? document : undefined
  }

  begin(input: Input, tab: AgentTab | undefined): GivenInput {
    const now = performance.now()
    if (this.latest) this.latest.liveUntil = 0
    this.recent = this.recent.filter((each) => this.isOpen(each, now) || this.isLastWord(each, now))
    let document = this.documentIn(tab)
    if (tab && input.effect && !document) {
      document = {
        number: tab.documents,
        url: tab.url,
        entries: [],
        unsent: [],
        newFrames: new Set(),
        isBeingLeft: false,
      }
      this.documents.set(tab, document)
    }
    const given = { ...input, document, at: now, liveUntil: Infinity, dueAt: 0 }
    this.recent.push(given)
    if (!document) return given
    Object.assign(document, { url: tab!.url, isBeingLeft: input.leavesPage === true })
    if (!onlyLooks(input.gesture)) document.command = given
    if (input.isPostponed) document.postponed = given
    if (mayCommit(input)) document.unsent = [...document.unsent.filter(isUnsent).slice(-MOST_ENTRIES), given]
    document.newFrames.clear()
    const entry = input.effect?.entry
    if (entry) document.entries = withEntry(document.entries.slice(-MOST_ENTRIES), entry)
    return given
  }

  end(input: GivenInput, tab: AgentTab | undefined): void {
    if (input === this.latest) input.liveUntil = performance.now() + GRACE_MS
    input.dueAt = input.page.activity.delayedUntil
    if (input.document?.unsent.at(-1) === input && isUnsent(input))
      void input.page.outages.isOffline().then((isOffline) => (input.wasOffline = isOffline))
    if (input.document && input.document === this.documentIn(tab)) input.document.url = tab!.url
  }

  noteFrame(url: string, tab: AgentTab | undefined): void {
    const document = this.documentIn(tab)
    const actedIn = this.latest?.effect?.url
    // A frame that was given the input may send its change as it reloads.
    if (!actedIn || withoutFragment(actedIn) === withoutFragment(document?.url ?? ''))
      document?.newFrames.add(withoutFragment(url))
  }

  /** A change has been allowed to leave. If its host is in reach, whatever the page had queued goes with it. */
  noteChange({ url }: Message, document: TouchedDocument | undefined): void {
    if (document?.unsent.at(-1)?.page.outages.hasHad(url, performance.now()) === false) document.unsent = []
  }

  hasUnsentCommandIn(tab: AgentTab): boolean {
    return this.documentIn(tab)?.unsent.some(isUnsent) ?? false
  }

  /** `tab` is the one that sent the message, or for a worker's the one that the agent is in. */
  causeOf(message: Message, tab: AgentTab | undefined, isChange: boolean): Cause {
    const now = performance.now()
    const current = this.documentIn(tab)
    const left = current ? undefined : this.documentJustLeft(message, tab, isChange)
    const isNavigation = isPageOrForm(message)
    // A form is never the page's own doing, and a blank popup speaks for its opener.
    const hasDocument = tab !== undefined && tab.documents > 0 && tab.url.startsWith('http')
    if (!current && !left && hasDocument && !isNavigation) return { isLoading: true }
    if (current && !isChange && startsFrame(current, message)) return { isLoading: true }

    const document = current ?? left ?? this.latest?.document
    const own = this.recent.filter((input) => input.document === document || input === this.latest)
    const isFlush = !isNavigation && (left !== undefined || current?.isBeingLeft === true)
    const able = own.filter((input) => !(isFlush && onlyLooks(input.gesture)))
    const live = able.filter((input) => now < input.liveUntil)
    const possible = [...live, ...able.filter((input) => this.isOpen(input, now)).toReversed()]
    const gesture = GESTURES.findLast((each) => possible.some((input) => input.gesture === each))
    const input = possible.find((each) => !onlyLooks(each.gesture)) ?? possible[0] ?? document?.command
    // A look cannot vouch for a message that may carry a queued change.
    const isInDoubt = gesture !== undefined && onlyLooks(gesture) && !isNavigation && mayHaveQueued(document, message)
    return { isLoading: false, input, gesture: isInDoubt ? 'unknown' : gesture, document }
  }

  /** What a page sends as it unloads may arrive after the next one is there. */
  private documentJustLeft(
    message: Message,
    tab: AgentTab | undefined,
    isChange: boolean,
  ): TouchedDocument | undefined {
    const document = tab && this.documents.get(tab)
    const now = performance.now()
    if (!document || document.number !== tab.documents - 1 || now > tab.navigatedAt + GRACE_MS) return undefined
    const isBeacon = message.channel === 'beacon'
    const [fromOld, fromNew] = [document.url, tab.url].map((url) => withoutFragment(url) === message.referrer)
    if (fromOld !== fromNew) return fromOld ? document : undefined
    const hasDelayed = document.command !== undefined && this.isOpen(document.command, now)
    return isChange && (isBeacon || hasDelayed) ? document : undefined
  }

  /** What the page sends now may be its direct effect. */
  isUnderWay(input: GivenInput, now = performance.now()): boolean {
    return now < input.liveUntil || this.isOpen(input, now)
  }

  /** It has sent no change yet, and has a timer running. */
  isOpen({ scope, dueAt }: GivenInput, now = performance.now()): boolean {
    return !scope.hasSent && dueAt > 0 && now < dueAt + GRACE_MS
  }

  private isLastWord(input: GivenInput, now: number): boolean {
    return input.document?.command === input && now < input.at + LONGEST_OWED_MS
  }
}
