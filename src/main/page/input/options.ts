// Finds an option in an open dropdown: among those that are drawn, by typing, by scrolling and by unfolding.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Listing, Option } from '../../../inpage/act/dropdown/listing.ts'
import { quoted } from '../../../shared/results/inert.ts'
import { chooseByLabel } from '../../../shared/text/choose-label.ts'
import { squash } from '../../../shared/text/strings.ts'
import { caseless } from '../../../shared/text/words.ts'
import { Target } from '../locate/target.ts'
import type { Page } from '../page.ts'
import { BUSY_WORDS, untilNextTimer } from '../settle/patience.ts'
import { click, type ClickOptions } from './clicking.ts'
import { retype } from './keyboard.ts'

export type Found = { chosen: Option } | { problem: string }

const PATIENCE_MS = 2000
const LONGEST_SCAN_MS = 15_000
const MOST_UNFOLDED = 60
const POLL_MS = 25

const same = (one: string, other: string): boolean => caseless(squash(one)) === caseless(squash(other))

export function exactly(options: Option[], text: string): Option[] {
  return options.filter((option) => same(option.label, text) || same(option.text, text))
}

function match(options: Option[], text: string): Found {
  const exact = exactly(options, text)
  if (exact.length === 1) return { chosen: exact[0]! }
  // Options with one label are told apart by the lines under it.
  const found = chooseByLabel(exact.length > 0 ? exact : options, text, (option) => option.text)
  const hasLevels = options.some(({ isBranch, isNode }) => isBranch || (isNode && exact.length > 1))
  if ('chosen' in found || !hasLevels) return found
  return { problem: `${found.problem} For an option under another, give its path: ${quoted(`PARENT > ${text}`)}.` }
}

export class OptionFinder {
  listing: Listing = { options: [], takesSeveral: false, pieces: [] }
  /** The search field that was typed into, and what it held before. */
  private typedInto?: Listing['search']

  constructor(
    private readonly page: Page,
    private readonly dropdown: Target,
    private readonly signal: AbortSignal,
    private readonly clicking: ClickOptions,
  ) {}

  /** Reads the list once `isReady`, or once it is at rest. An empty list is waited for, unless `mayBeEmpty`. */
  async read(isReady: (options: Option[]) => boolean, mayBeEmpty = false): Promise<Option[]> {
    const { activity } = this.page
    const { world } = this.dropdown
    const giveUpAt = performance.now() + PATIENCE_MS
    let last: string | undefined
    for (;;) {
      this.signal.throwIfAborted()
      // A response that comes during the reading may not be in it.
      const wasLoading = activity.patienceMs > 0
      const calm = await world.call('quiet')
      const { options, search } = await this.list()
      const isAtRest = !wasLoading && activity.patienceMs === 0 && untilNextTimer([calm], true) === undefined
      const hasCome =
        options.some(({ label }) => !BUSY_WORDS.test(label)) || (mayBeEmpty && search && options.length === 0)
      const now = options.map(({ text }) => text).join('\n')
      const isOverdue = performance.now() > giveUpAt && activity.patienceMs === 0
      if (isReady(options) || isOverdue || (isAtRest && hasCome && now === last)) return options
      last = now
      await sleep(POLL_MS)
    }
  }

  /** `among` leaves out the options that cannot be meant, such as those above a submenu. */
  async find(text: string, among?: (options: Option[]) => Option[]): Promise<Found> {
    const narrow = among ?? ((options) => options)
    const { options, search } = this.listing
    if (exactly(narrow(options), text).length > 0) return match(narrow(options), text)
    if (!search || among) return this.scan(text, narrow)

    const field = new Target(this.dropdown.world, search.id, this.dropdown.label)
    this.typedInto ??= search
    await retype(field, text, this.signal)
    await this.read((all) => exactly(all, text).length > 0, options.length > 0)
    // Plain text such as "No results for Oslo" is no option.
    const found = await this.scan(text, (all) =>
      all.filter((each) => each.hasRole || caseless(each.label).startsWith(caseless(text))),
    )
    const hasCandidates = this.listing.options.some(
      (each) => each.hasRole && caseless(each.text).includes(caseless(text)),
    )
    if ('chosen' in found || hasCandidates || options.length === 0) return found
    // The search may go by something else than the labels.
    await this.undoTyping()
    await this.read(() => false, true)
    const unfiltered = await this.scan(text, narrow)
    const isStillFiltered = 'problem' in unfiltered && this.listing.options.length < options.length
    const listed = isStillFiltered ? match(options, text) : unfiltered
    return 'problem' in listed ? listed : unfiltered
  }

  /** Puts back what the search field held. */
  async undoTyping(): Promise<void> {
    const { typedInto } = this
    this.typedInto = undefined
    if (!typedInto) return
    // The field has a new id if its list is drawn in its row, since the row then reads otherwise.
    const { world, label } = this.dropdown
    await retype(new Target(world, this.listing.search?.id ?? typedInto.id, label), typedInto.value, this.signal)
  }

  /** A choice has used up the typed text. Returns whether there was any. */
  forgetTyping(): boolean {
    const hadTyped = this.typedInto !== undefined
    this.typedInto = undefined
    return hadTyped
  }

  async click({ index }: Option, unfolds = false): Promise<void> {
    const { world } = this.dropdown
    const target = new Target(world, await world.call('pickOption', index, unfolds), 'The option')
    await click(this.page, target, this.signal, this.clicking)
  }

  private async list(): Promise<Listing> {
    return (this.listing = await this.dropdown.world.call('listOptions'))
  }

  /** Goes through the whole list, of which a virtual one draws only a part. An exact match ends the search. */
  private async scan(text: string, narrow: (options: Option[]) => Option[]): Promise<Found> {
    const { world } = this.dropdown
    const giveUpAt = performance.now() + LONGEST_SCAN_MS
    const seen = new Map<string, Option[]>()
    const unfolded = new Set<string>()
    if (exactly(narrow(this.listing.options), text).length === 0 && (await world.call('scrollOptions', true)))
      await this.list()
    for (;;) {
      this.signal.throwIfAborted()
      const options = narrow(this.listing.options)
      const folded = options.find((each) => each.isFolded && !unfolded.has(each.text))
      // A tree is unfolded first, since another branch may hold an option of the same name.
      if (folded && unfolded.size < MOST_UNFOLDED) {
        unfolded.add(folded.text)
        await this.click(folded, true)
        await this.read((all) => all.length > options.length)
        continue
      }
      if (exactly(options, text).length > 0) return match(options, text)
      for (const option of options) seen.delete(option.text)
      for (const option of options) seen.set(option.text, [...(seen.get(option.text) ?? []), option])
      if (folded || performance.now() > giveUpAt)
        return {
          problem: `is too long to search: ${quoted(text)} is not among its first ${seen.size} options. Open it and scroll.`,
        }
      if (!(await world.call('scrollOptions', false))) break
      const last = this.listing.options.at(-1)?.text
      await this.read((all) => all.at(-1)?.text !== last)
    }
    const found = match([...seen.values()].flat(), text)
    return 'chosen' in found ? this.scan(found.chosen.text, narrow) : found
  }
}
