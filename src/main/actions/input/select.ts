import { z } from 'zod'
import { inert, quoted } from '../../../shared/results/inert.ts'
import type { Acted } from '../../../shared/results/items.ts'
import { chooseByLabel } from '../../../shared/text/choose-label.ts'
import { clip } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import { ActionError } from '../../page/errors.ts'
import { click } from '../../page/input/clicking.ts'
import { fill, press } from '../../page/input/keyboard.ts'
import { parseKeystroke } from '../../page/input/keys.ts'
import { awaitOption, isOption, possibleOptions } from '../../page/input/options.ts'
import { retrying } from '../../page/input/pointer.ts'
import { findOne, focusedTarget, Target } from '../../page/locate/target.ts'
import type { Report } from '../../page/snapshot/report.ts'
import { commitOfLabel } from '../../safety/policy/commands.ts'
import { defineAction, target as targetArgument, type ActionContext, type Output } from '../action.ts'
import { effectOn, nameIn, perform, showingAim, showTarget } from '../perform.ts'

const OPTIONS_PATIENCE_MS = 2000

/** Opens a dropdown that the page draws itself, and clicks the option. Returns the labels that were chosen. */
async function chooseInDropdown(context: ActionContext, dropdown: Target, text: string): Promise<string[]> {
  const { page, signal } = context
  const all = await possibleOptions(page, dropdown)
  const { kind, readOnly, expanded, value } = await dropdown.call('fieldState')
  const isOpen =
    expanded ?? ('chosen' in chooseByLabel(all.filter(isOption), text, ({ label }) => label) && kind !== 'text')
  const search = {
    text,
    before: isOpen ? all.filter((option) => !isOption(option)) : all,
    patienceMs: OPTIONS_PATIENCE_MS,
  }
  const isTyped = kind === 'text' && !readOnly
  if (!isOpen) await click(page, dropdown, signal, showingAim(context))
  if (isTyped) await fill(dropdown, text, signal)

  let found = await awaitOption(page, dropdown, search)
  const focused = await focusedTarget(page)
  if (
    'problem' in found &&
    !isTyped &&
    (await focused.call('fieldState')).kind === 'text' &&
    !all.some(({ id }) => id === focused.id)
  ) {
    // A long list shows the rest through a search box of its own.
    const listed = found
    await fill(focused, text, signal)
    found = await awaitOption(page, dropdown, search)
    if ('problem' in found) found = listed
  }
  // The policy judged the text that was asked for, so the option may not say more than that.
  if ('target' in found && commitOfLabel(found.label) !== commitOfLabel(text)) {
    found = { problem: `has the option ${quoted(found.label)}. Give that whole label to choose it.` }
  }
  if ('problem' in found) {
    const isList = text.includes(',') && (await dropdown.call('takesSeveral'))
    if (isTyped && value !== undefined) await fill(dropdown, value, signal).catch(() => {})
    if (!isOpen) await press(dropdown.world.session, parseKeystroke('Escape'))
    if (isList) return chooseEach(context, dropdown, text.split(/\s*,\s*/))
    throw dropdown.error('unsuitable', inert(found.problem))
  }
  // Where several can be chosen, a second click would take the choice back.
  const isChosen = found.isSelected && !isTyped && value?.includes(found.label)
  if (!isChosen) await click(page, found.target, signal, showingAim(context))
  else if (!isOpen) await press(dropdown.world.session, parseKeystroke('Escape'))
  return [found.label]
}

async function chooseEach(context: ActionContext, dropdown: Target, texts: string[]): Promise<string[]> {
  const labels: string[] = []
  for (const text of texts.filter(Boolean)) {
    await dropdown.world.call('quiet')
    const current = new Target(dropdown.world, await dropdown.call('currentId'), dropdown.label)
    const chosen = await chooseInDropdown(context, current, text).catch((error: unknown) => {
      if (!(error instanceof ActionError) || labels.length === 0) throw error
      const { code, reason, advice } = error.failure
      const before = `Before that, it took ${labels.map(quoted).join(', ')}.`
      throw new ActionError(code, `${reason} ${before}`, advice, error.extras)
    })
    labels.push(...chosen)
  }
  return labels
}

export const select = defineAction({
  name: 'select',
  description: 'Choose an option by label in any dropdown.',
  help: "Chooses an option by its label, in a native select, a page's own dropdown or an autocomplete field.",
  arguments: {
    target: targetArgument,
    text: z.string().max(1000).describe("The option's label; in a multiple select, several with commas"),
  },
  positionals: ['target', 'text'],
  examples: ['select @5 Yesterday'],
  readOnly: false,
  offered: 'always',
  async plan(context, { text, ...args }) {
    const target = await findOne(context.page, args.target)
    const [own, { kind }] = await Promise.all([effectOn(target, 'activate'), target.call('fieldState')])
    const isNative = kind === 'select'
    let labels = [isNative ? await target.call('optionLabel', text) : text]

    const input = async (): Promise<void> => {
      if (!isNative) return void (labels = await chooseInDropdown(context, target, text))
      labels = [await retrying(context.signal, (attempt) => target.call('chooseOption', text, attempt))]
      showTarget(context, target)
    }
    const outcome = async (report: Report): Promise<Acted> => {
      const value = (await target.call('fieldState').catch(() => undefined))?.value
      const label = labels.join(', ')
      const chosen = quoted(clip(label, 80))
      const isShown = isNative
        ? value === label
        : value !== undefined && labels.every((each) => essence(value).includes(essence(each)))
      if (!isShown && isNative && value !== undefined)
        throw target.error('no_effect', `did not keep ${chosen}: it shows ${quoted(value)}.`)
      if (!isShown && report.items.length === 0)
        throw target.error('no_effect', `does not show ${chosen}, although it was clicked, and nothing changed.`)
      return { kind: 'acted', verb: 'selected', target: target.label, option: label, isShown }
    }
    const run = (): Promise<Output> =>
      perform(context, { target, patienceMs: 0, mayHurry: isNative, input, outcome, whenUnchanged: 'silent' })
    // Choosing counts as whatever the option says, and opening a dropdown is a click on it.
    const effect = isNative ? { ...own, gesture: 'edit' as const, labels } : { ...own, labels: [...own.labels, text] }
    const entry = { kind: 'choice', label: own.labels[0] ?? '', value: labels[0]! } as const
    return {
      summary: `Choose "${clip(labels[0]!, 60)}" in ${nameIn(own, target)}`,
      effect: { ...effect, entry },
      field: target,
      run,
    }
  },
})
