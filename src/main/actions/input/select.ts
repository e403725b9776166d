import { z } from 'zod'
import { quoted } from '../../../shared/results/inert.ts'
import type { Acted } from '../../../shared/results/items.ts'
import { clip } from '../../../shared/text/strings.ts'
import { Dropdown, labelsIn, type Choice } from '../../page/input/dropdown.ts'
import { retrying } from '../../page/input/pointer.ts'
import { findOne, type Target } from '../../page/locate/target.ts'
import type { Report } from '../../page/snapshot/report.ts'
import { agrees, commitOfLabel } from '../../safety/policy/commands.ts'
import { defineAction, target as targetArgument, type ActionContext, type Output } from '../action.ts'
import { effectOn, nameIn, perform, showingAim, showTarget } from '../perform.ts'
import { editCell } from './cells.ts'

function chooseNatively(context: ActionContext, target: Target, text: string): Promise<Output> {
  let choice = { label: text, dropped: [] as string[] }
  const input = async (): Promise<void> => {
    choice = await retrying(context.signal, (attempt) => target.call('chooseOption', text, attempt))
    showTarget(context, target)
  }
  const outcome = async (): Promise<Acted> => {
    const { label, dropped } = choice
    const value = (await target.call('fieldState').catch(() => undefined))?.value
    if (value !== label && value !== undefined)
      throw target.error('no_effect', `did not keep ${quoted(clip(label, 80))}: it shows ${quoted(value)}.`)
    return {
      kind: 'acted',
      verb: 'selected',
      target: target.label,
      option: label,
      isShown: value === label,
      dropped: dropped.length > 0 ? dropped : undefined,
    }
  }
  return perform(context, { target, patienceMs: 0, mayHurry: true, input, outcome, whenUnchanged: 'silent' })
}

function chooseInDropdown(context: ActionContext, target: Target, text: string): Promise<Output> {
  const dropdown = new Dropdown(context.page, target, context.signal, {
    ...showingAim(context),
    // The policy judged the text that was asked for, so an option or a button may not say more than that.
    mayChoose: (label, asked) => commitOfLabel(label) === commitOfLabel(asked),
    confirms: (label) => agrees(label) && commitOfLabel(label) === undefined,
  })
  let choices: Choice[] = []
  const input = async (): Promise<void> => void (choices = await dropdown.choose(text))
  const outcome = async ({ items }: Report): Promise<Acted> => {
    const option = choices.map(({ label }) => label).join(', ')
    const acted = { kind: 'acted', target: target.label, option } as const
    if (choices.at(-1)?.result === 'submenu') return { ...acted, verb: 'opened_submenu' }
    const isShown = await dropdown.shows(choices)
    if (!isShown && items.length === 0 && dropdown.holdsValue)
      throw target.error(
        'no_effect',
        `does not show ${quoted(clip(option, 80))}, although it was clicked, and nothing changed.`,
      )
    return { ...acted, verb: 'selected', isShown, wasAlready: choices.every(({ result }) => result === 'already') }
  }
  return perform(context, { target, patienceMs: 0, input, outcome, whenUnchanged: 'silent' })
}

export const select = defineAction({
  name: 'select',
  description: 'Choose an option by label in any dropdown.',
  help: "Chooses an option by its label, in a native select, a page's own dropdown or an autocomplete field.",
  arguments: {
    target: targetArgument,
    text: z
      .string()
      .max(1000)
      .describe("The option's label; several with commas; a path through submenus as `Asia > Japan`"),
  },
  positionals: ['target', 'text'],
  examples: ['select @5 Yesterday'],
  readOnly: false,
  offered: 'always',
  async plan(context, { text, ...args }) {
    const target = await findOne(context.page, args.target)
    const [own, { kind }] = await Promise.all([effectOn(target, 'activate'), target.call('fieldState')])
    if (kind === 'cell')
      return {
        summary: `Choose "${clip(text, 60)}" in a cell`,
        run: (steps) => editCell(context, steps, target, { action: 'select', text }),
      }
    const isNative = kind === 'select'
    const labels = isNative ? [await target.call('optionLabel', text)] : [text]
    const run = (): Promise<Output> => (isNative ? chooseNatively : chooseInDropdown)(context, target, text)
    // Choosing counts as whatever the option says, and opening a dropdown is a click on it.
    const effect = isNative
      ? { ...own, gesture: 'edit' as const, labels }
      : { ...own, labels: [...own.labels, ...labelsIn(text)] }
    const entry = { kind: 'choice', label: own.labels[0] ?? '', value: labels[0]! } as const
    return {
      summary: `Choose "${clip(labels[0]!, 60)}" in ${nameIn(own, target)}`,
      effect: { ...effect, entry },
      field: target,
      run,
    }
  },
})
