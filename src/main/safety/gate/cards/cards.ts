import { hostOf } from '../../../../shared/browser/addresses.ts'
import { untilAborted } from '../../../../shared/deferred.ts'
import type { Card, Fact, Risk } from '../../../../shared/tasks/pause.ts'
import { plainWords } from '../../../../shared/text/words.ts'
import type { AgentSpace } from '../../../browser/spaces/agent-space.ts'
import type { Page } from '../../../page/page.ts'
import { screenshot } from '../../../page/snapshot/screenshot.ts'
import { moneyIn } from '../../policy/amount.ts'
import type { Entry } from '../../policy/effect.ts'
import { carries, type Content } from '../../policy/messages/content.ts'
import type { Input } from '../messages/inputs.ts'
import { factOf, factsOf } from './card.ts'
import { carriedBy } from './carried.ts'
import { isRiskInDoubt } from './doubt.ts'
import { fitted, stated } from './facts.ts'
import { LastSaves, recordNamedBy, shownValue, valuesOf } from './message-values.ts'
import {
  proposalOf,
  withoutSecrets,
  withOwnEntry,
  withOwnFields,
  withSent,
  type Proposal,
  type Source,
} from './proposal.ts'
import { titleOf } from './title.ts'

/** Why the user is asked. `rule` is one of the task's own limits. */
interface Reason {
  risk: Risk
  rule?: string
}

const READING_PATIENCE_MS = 1500
const PICTURE_PATIENCE_MS = 3000
const MOST_DETAILS = 60

/** A card is better without a part than late, or missing because the page hangs. */
function ifInTime<Value>(work: Promise<Value>, patienceMs: number): Promise<Value | undefined> {
  return untilAborted(work, AbortSignal.timeout(patienceMs)).catch(() => undefined)
}

/** Writes the approval cards of one Space. */
export class Cards {
  private readonly lastSaves = new LastSaves()
  /** What the agent entered before the last change left, which is no part of the next one. */
  private readonly spent = new WeakSet<Entry>()

  constructor(private readonly space: AgentSpace) {}

  /** Reads the page around an input, once. */
  async read(source: Source, page: Page): Promise<void> {
    if (source.reading || !source.effect || page.activity.dialog) return
    const { target } = source
    const reading = async (): Promise<Source['reading']> => {
      source.world = target?.world ?? (await page.frames.main())
      return source.world.call('readForCard', target?.id ?? null)
    }
    source.reading = await ifInTime(reading(), READING_PATIENCE_MS)
  }

  /**
   * Whether an input may commit what was entered. The page is then read first, because it may clear its composer before
   * the message is held, and answers no script while a form is.
   */
  isWorthReadingBefore({ effect, gesture }: Input, entries: Entry[]): boolean {
    if (effect?.gesture !== 'activate' || effect.entry || effect.href || entries.at(-1)?.kind === 'secret') return false
    const entered = entries.filter((entry) => entry.kind !== 'search' && !this.spent.has(entry))
    // "Apply" may set a filter, or act on the rows that were ticked.
    if (gesture === 'searches') return entered.some(({ kind }) => kind === 'tick')
    return entered.length > 0 && (gesture === 'unknown' || gesture === 'changes')
  }

  /** For an input that has not been given yet. */
  forInput(source: Source, entries: Entry[], { risk, rule }: Reason): Card {
    const effect = source.effect!
    const unspent = entries.filter((entry) => !this.spent.has(entry))
    const own = withOwnFields(proposalOf(risk, withOwnEntry(source), unspent), effect)
    const proposal = withoutSecrets(own, entries, this.space.secrets)
    const files = (effect.files ?? []).flatMap((file) => stated('File', file))
    const card = this.cardOf(proposal, source, rule, files.length > 0 ? { facts: files, others: [] } : undefined)
    return { ...card, site: hostOf(effect.url) }
  }

  /** For a message that is held. `source` is missing when no recent input is behind it. */
  forMessage(content: Content, source: Source | undefined, entries: Entry[], { risk, rule }: Reason): Card {
    const { message, url, fields, operations, lastStep } = content
    // An address that the agent opens has nothing to do with the page that it leaves.
    const isOpened = message.channel === 'page' && !source?.effect
    const isSentAgain = ({ kind, value }: Entry): boolean => kind !== 'tick' && carries(content, value)
    const meant = entries.filter((entry) => (!isOpened && !this.spent.has(entry)) || isSentAgain(entry))
    const values = this.lastSaves.differences(content) ?? valuesOf(content)
    const open = withSent(carriedBy(content, proposalOf(risk, source, meant), source?.effect), values)
    const all = { ...open, raw: fields.map(shownValue) }
    const proposal = withoutSecrets(all, entries, this.space.secrets)
    const { facts, others } = factsOf(proposal)
    const named = [...new Set([lastStep.replace(/\.\w+$/, ''), ...operations].map(plainWords))].filter(Boolean)
    const about = [
      ...stated('The site calls it', !proposal.control && !recordNamedBy(content) && named.join(', ')),
      ...stated('Sent after clicking', proposal.sentAfter),
      ...stated('Caused by', source ? !source.effect && source.summary : 'The page itself, after the last step'),
    ]
    const request = [
      ...stated(message.channel === 'socket' ? 'WebSocket' : 'Request', `${message.method} ${url.host}${url.pathname}`),
      ...proposal.raw
        .filter(({ kind, value }) => value || kind === 'secret')
        .map((raw) => factOf({ ...raw, label: raw.name || raw.label })),
    ]
    const card = this.cardOf({ ...proposal, heading: proposal.heading || url.host }, source, rule, {
      facts: [...facts, ...about],
      others: [...request, ...others],
    })
    return { ...card, site: url.host }
  }

  /** A page that `isLeaving` answers no script that could say where its secrets are, so it is pictured only if it has none. */
  async picture(page: Page, { isLeaving = false, showsSecret = false } = {}): Promise<string | undefined> {
    if (page.activity.dialog || (isLeaving && showsSecret)) return undefined
    const capture = async (): Promise<string> =>
      isLeaving
        ? (await page.cdp.root.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true })).data
        : (await screenshot(page, { secrets: this.space.secrets.knownAt(page.activity.url) })).base64
    const png = await ifInTime(this.space.working(capture), PICTURE_PATIENCE_MS)
    return png && `data:image/png;base64,${png}`
  }

  /** A message has left, whoever's it was. */
  noteLeft(content: Content): void {
    this.lastSaves.note(content)
  }

  /** A change has left, so what the fields hold now is what the next one starts from. */
  noteChanged(source: Source | undefined, entries: Entry[]): void {
    for (const entry of entries) this.spent.add(entry)
    const world = source?.world ?? source?.target?.world
    world?.call('forgetFirstValues', source?.unsentTexts ?? []).catch(() => {})
  }

  private cardOf(
    proposal: Proposal,
    source: Source | undefined,
    rule: string | undefined,
    { facts, others }: { facts: Fact[]; others: Fact[] } = factsOf(proposal),
  ): Omit<Card, 'site'> {
    const { risk } = proposal
    const isSummary = source && (source.saysItAll || risk === 'requested')
    const more = others.length - MOST_DETAILS
    const details = [
      ...others.slice(0, MOST_DETAILS),
      ...stated('And', more > 0 && `${more} more, which are not shown`),
    ]
    if (source) source.unsentTexts = proposal.unsent.flatMap(({ kind, value }) => (kind === 'text' ? value : []))
    const isInDoubt = isRiskInDoubt(proposal, source?.effect)
    return {
      kind: 'approval',
      title: isSummary ? source.summary : titleOf(isInDoubt ? { ...proposal, risk: 'submit' } : proposal),
      risk,
      isRiskInDoubt: isInDoubt || undefined,
      facts: [...facts, ...stated('Your task says', rule)].map(fitted),
      details: details.length > 0 ? details.map(fitted) : undefined,
      amount: risk === 'pay' ? moneyIn(source?.effect) : undefined,
    }
  }
}
