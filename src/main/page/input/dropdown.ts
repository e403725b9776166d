// Works a dropdown that the page draws itself: opens it, chooses, and closes it again.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Aftermath } from '../../../inpage/act/dropdown/aftermath.ts'
import type { Option } from '../../../inpage/act/dropdown/listing.ts'
import { inert, quoted } from '../../../shared/results/inert.ts'
import { essence, holdsWords } from '../../../shared/text/words.ts'
import { ActionError, ignoreGone } from '../errors.ts'
import { Target } from '../locate/target.ts'
import type { Page } from '../page.ts'
import { click, type ClickOptions } from './clicking.ts'
import { press } from './keyboard.ts'
import { parseKeystroke } from './keys.ts'
import { exactly, OptionFinder, type Found } from './options.ts'

export interface ChoosingRules extends ClickOptions {
  /** Whether the option says no more than the text that the policy judged. */
  mayChoose(label: string, text: string): boolean
  /** Whether a button under the list only confirms the choice. */
  confirms(label: string): boolean
}

export interface Choice {
  label: string
  result: 'already' | 'clicked' | 'submenu'
  /** The list marked it as chosen while it was still open. */
  wasMarked?: boolean
}

const LIST_MARK = /\s*,\s*/
const PATH_MARK = /\s*[>›»→]\s*|\s+\/\s+/
const MOST_LEVELS = 4
const FADING_MS = 600
const POLL_MS = 25

/** Every label that the text may come to choose, for the policy to judge. */
export function labelsIn(text: string): string[] {
  return [...new Set([text, ...text.split(LIST_MARK).flatMap((part) => part.split(PATH_MARK))])]
}

export class Dropdown {
  private readonly finder: OptionFinder
  private start = { isOpen: false, isList: false, isCombobox: false }
  private hasTyped = false

  constructor(
    private readonly page: Page,
    private readonly target: Target,
    private readonly signal: AbortSignal,
    private readonly rules: ChoosingRules,
  ) {
    this.finder = new OptionFinder(page, target, signal, { onAim: rules.onAim })
  }

  /** Whether it is a control that shows its value, unlike a menu of commands. */
  get holdsValue(): boolean {
    return this.start.isCombobox || this.start.isList
  }

  async choose(text: string): Promise<Choice[]> {
    this.start = await this.target.call('beginChoosing')
    if (!this.start.isOpen) await this.open()
    await this.finder.read((options) => exactly(options, text).length > 0, true)
    const choices: Choice[] = []
    try {
      for (const each of await this.partsOf(text)) {
        if (choices.length > 0) await this.reopen()
        choices.push(await this.chooseOne(each))
      }
    } catch (error) {
      if (!(error instanceof ActionError) || this.isInterrupted) throw error
      await this.finder.undoTyping().catch(() => {})
      if (!this.start.isOpen) await this.closeAndWait().catch(ignoreGone)
      const taken = choices.filter(({ result }) => result === 'clicked').map(({ label }) => quoted(label))
      if (taken.length === 0) throw error
      const { code, reason, advice } = error.failure
      throw new ActionError(code, `${reason} Before that, it took ${taken.join(', ')}.`, advice, error.extras)
    }
    if (choices.at(-1)!.result !== 'submenu' && !this.isInterrupted) await this.finish(choices).catch(ignoreGone)
    return choices
  }

  /** Whether the widget's own state bears the choices out. */
  async shows(choices: Choice[]): Promise<boolean> {
    const after = await this.target.world.call('afterChoosing').catch(ignoreGone)
    if (!after || (after.isOpen && after.buttons.length > 0 && !this.start.isList))
      return choices.every(({ label }) => after && this.displays(after, label))
    const isLast = (choice: Choice): boolean => choice === choices.at(-1)
    return choices.every(
      (choice) =>
        choice.result === 'already' ||
        this.displays(after, choice.label) ||
        (isLast(choice) ? after.isChosen : choice.wasMarked),
    )
  }

  private displays({ pieces, typed = '', isOpen }: Aftermath, label: string): boolean {
    // Text that was typed to find the option is no evidence while the list is still waiting.
    const texts = [...pieces, pieces.join(' '), this.hasTyped && isOpen ? '' : typed]
    return texts.some((text) => holdsWords(text, label) || (essence(text) !== '' && essence(text) === essence(label)))
  }

  private get isInterrupted(): boolean {
    const { activity, cdp } = this.page
    return this.signal.aborted || Boolean(activity.dialog ?? cdp.closed) || activity.navigation.isUnderWay
  }

  private async open(): Promise<void> {
    const { world, label } = this.target
    const { id, point } = await world.call('opener')
    try {
      await click(this.page, new Target(world, id, label, point), this.signal, { onAim: this.rules.onAim })
    } catch (error) {
      // One that opens on the press may move before the release, and has no need of it.
      const hasMoved = error instanceof ActionError && error.code === 'stale'
      if (!hasMoved || (await this.state()).size === 0) throw error
    }
  }

  private async reopen(): Promise<void> {
    if (!(await this.state()).isOpen) await this.open()
    await this.finder.read(() => false, true)
  }

  private async state(): Promise<Aftermath> {
    await this.target.world.call('quiet')
    return this.target.world.call('afterChoosing')
  }

  /** Commas part several choices, unless they are in one option's label. Each is looked up before any is chosen. */
  private async partsOf(text: string): Promise<string[]> {
    const { finder } = this
    const parts = text.split(LIST_MARK).filter(Boolean)
    if (parts.length < 2 || exactly(finder.listing.options, text).length > 0) return [text]
    // A list that opens only on typing says only then that it takes several.
    if (!finder.listing.takesSeveral && ('chosen' in (await finder.find(text)) || !finder.listing.takesSeveral))
      return [text]
    for (const part of parts.filter((each) => !PATH_MARK.test(each) && !this.isChip(each))) {
      const found = await finder.find(part)
      if ('chosen' in found) continue
      if ('chosen' in (await finder.find(text))) return [text]
      throw this.refusal(found.problem)
    }
    return parts
  }

  private isChip(label: string): boolean {
    const { pieces } = this.finder.listing
    return (
      this.start.isCombobox &&
      pieces.some((piece) => essence(piece) !== '' && piece.toLowerCase() === label.toLowerCase())
    )
  }

  private async chooseOne(text: string): Promise<Choice> {
    const { finder } = this
    const { options } = finder.listing
    // Some lists leave out what is chosen.
    if (this.isChip(text) && exactly(options, text).length === 0) return { label: text, result: 'already' }
    const path = text.split(PATH_MARK).filter(Boolean)
    const isPath =
      path.length > 1 &&
      exactly(options, text).length === 0 &&
      options.some((each) => each.isBranch || each.isFolded || exactly([each], path[0]!).length > 0)
    const option = this.accepted(
      isPath ? await this.follow(path) : await finder.find(text),
      isPath ? path.at(-1)! : text,
    )
    const { label } = option

    const marksNothing = finder.listing.options.every(({ isMarked }) => !isMarked)
    if (!option.isBranch && (option.isChosen || (this.isChip(label) && (option.isMarked || marksNothing)))) {
      await finder.undoTyping()
      return { label, result: 'already' }
    }
    const before = new Set(finder.listing.options.map((each) => each.text))
    await finder.click(option).catch(async (error: unknown) => {
      // Some lists choose on the press, and are gone before the release.
      const now = error instanceof ActionError && error.code === 'stale' && (await this.state())
      if (!now || now.isOpen || !this.displays(now, label)) throw error
    })
    this.hasTyped = finder.forgetTyping()
    const after = this.isInterrupted ? undefined : await this.state().catch(ignoreGone)
    if (!after?.isOpen || this.displays(after, label)) return { label, result: 'clicked' }
    const isNew = (all: Option[]): boolean =>
      all.some((each) => each.hasRole && each.level > option.level && !before.has(each.text))
    const mayBranch = option.isBranch || (!after.isChosen && !finder.listing.takesSeveral)
    const opened = mayBranch && isNew(await finder.read(isNew))
    return { label, result: opened || option.isBranch ? 'submenu' : 'clicked', wasMarked: after.isChosen }
  }

  /** Opens each branch of a path in turn, and finds its end among what the last one brought up. */
  private async follow(path: string[]): Promise<Found> {
    const { finder } = this
    let among = (options: Option[]): Option[] => options.map((each) => ({ ...each, isFolded: false }))
    for (const [index, step] of path.slice(0, -1).entries()) {
      const found = await finder.find(step, among)
      const branch = finder.listing.options[this.accepted(found, step).index]!
      if (!branch.isBranch && !branch.isNode && finder.listing.options.some(({ isBranch }) => isBranch))
        throw this.refusal(`has no submenu under ${quoted(branch.label)}.`)
      // A click on a tree's node would choose it.
      if (branch.isFolded || (!branch.isNode && !branch.isExpanded)) await finder.click(branch, branch.isFolded)
      const under = (options: Option[]): Option[] => childrenOf(branch, options)
      await finder.read((options) => exactly(under(options), path[index + 1]!).length > 0)
      among = (options) => under(options).map((each) => ({ ...each, isFolded: false }))
    }
    return finder.find(path.at(-1)!, among)
  }

  private accepted(found: Found, text: string): Option {
    if ('problem' in found) {
      const { options, search } = this.finder.listing
      if (options.length > 0 || search) throw this.refusal(found.problem)
      throw this.target.error('unsuitable', 'opened no list of options.', 'Use click, and see what it shows.')
    }
    const { chosen } = found
    if (chosen.isDisabled)
      throw this.target.error('unavailable', `has ${quoted(chosen.label)} disabled.`, 'Choose another.')
    if (!this.rules.mayChoose(chosen.label, text))
      throw this.refusal(`has the option ${quoted(chosen.label)}. Give that whole label to choose it.`)
    return chosen
  }

  private refusal(problem: string): ActionError {
    return this.target.error('unsuitable', inert(problem))
  }

  /** A list that waits for OK gets it. One that waits for some other button stays open, since closing would drop the choice. */
  private async finish(choices: Choice[]): Promise<void> {
    const after = await this.state()
    if (!after.isOpen || this.start.isList) return
    const isPending = choices.some(({ label, result }) => result === 'clicked' && !this.displays(after, label))
    const ok = this.start.isCombobox && after.isBare && after.buttons.find(({ label }) => this.rules.confirms(label))
    if (ok && choices.some(({ result }) => result === 'clicked'))
      return click(this.page, new Target(this.target.world, ok.id, quoted(ok.label)), this.signal)
    if (!(isPending && after.buttons.length > 0)) await this.close()
  }

  /** No settling follows a refusal, so the next snapshot would show the list as it fades. */
  private async closeAndWait(): Promise<void> {
    await this.close()
    for (const giveUpAt = performance.now() + FADING_MS; performance.now() < giveUpAt; await sleep(POLL_MS)) {
      const { isOpen, size } = await this.state()
      if (isOpen || size === 0) return
    }
  }

  private async close(): Promise<void> {
    const { world } = this.target
    for (let level = 0; level < MOST_LEVELS; level++) {
      const { isOpen, size } = await this.state()
      if (!isOpen) return
      await press(world.session, parseKeystroke('Escape'))
      const after = await this.state()
      // Escape closes one submenu at a time. If it closed nothing, another might close a dialog.
      if (!after.isOpen || after.size < size) continue
      await world.call('leaveDropdown')
      const { isOpen: staysOpen, saysOpen } = await this.state()
      // A second click on the control closes what the first one opened.
      if (staysOpen && saysOpen) await this.open().catch(() => {})
      return
    }
  }
}

/** A tree draws a node's children after it and further in. A menu draws them in a list of their own. */
function childrenOf(branch: Option, options: Option[]): Option[] {
  const at = options.findIndex(({ text, level }) => text === branch.text && level === branch.level)
  const later = options.slice(at + 1)
  const end = branch.isNode ? later.findIndex(({ level }) => level <= branch.level) : -1
  return later.slice(0, end < 0 ? undefined : end).filter(({ level }) => at < 0 || level > branch.level)
}
