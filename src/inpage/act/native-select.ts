import { chooseByLabel } from '../../shared/text/choose-label.ts'
import { clip } from '../../shared/text/strings.ts'
import { Refused, unchangedElement } from '../dom/identity.ts'
import { isDisabled } from '../dom/controls/roles.ts'
import { rawValue } from '../dom/controls/states.ts'
import { approach, coveredBy, layerOver } from './aim.ts'
import { announceChange } from './fields.ts'

function optionsFor(select: HTMLSelectElement, text: string): HTMLOptionElement[] {
  if (isDisabled(select)) throw new Refused('unavailable', 'is disabled.', 'Do what enables it first.')
  const options = [...select.options]
  const pick = (wanted: string): HTMLOptionElement => {
    const choice = chooseByLabel(
      options,
      wanted,
      ({ label }) => label,
      ({ value }) => value,
    )
    if ('problem' in choice) throw new Refused('unsuitable', choice.problem)
    if (choice.chosen.matches(':disabled'))
      throw new Refused('unavailable', `has "${clip(choice.chosen.label, 60)}" disabled.`, 'Choose another.')
    return choice.chosen
  }
  const isList = select.multiple && !options.some(({ label }) => label === text)
  return (isList ? text.split(/\s*,\s*/) : [text]).map(pick)
}

export function optionLabel(id: number, text: string): string {
  return optionsFor(unchangedElement(id) as HTMLSelectElement, text)
    .map(({ label }) => label)
    .join(', ')
}

/** A select that a widget draws in its place is hidden, and is within reach when the widget is. */
async function reach(id: number, attempt: number): Promise<void> {
  const select = unchangedElement(id)
  const isDrawnByWidget = select.getBoundingClientRect().width <= 2 && select.nextElementSibling?.checkVisibility()
  if (!isDrawnByWidget) return approach(id, attempt)
  const layer = layerOver(select)
  if (layer) throw coveredBy(layer)
}

/** Returns the label that was chosen, and the earlier choices that a select of several has lost. */
export async function chooseOption(
  id: number,
  text: string,
  attempt: number,
): Promise<{ label: string; dropped: string[] }> {
  await reach(id, attempt)
  const select = unchangedElement(id) as HTMLSelectElement
  const chosen = optionsFor(select, text)
  const dropped = select.multiple ? [...select.selectedOptions].filter((option) => !chosen.includes(option)) : []
  select.focus()
  if (select.multiple) for (const option of select.options) option.selected = chosen.includes(option)
  else chosen[0]!.selected = true
  const label = rawValue(select)!
  announceChange(select)
  return { label, dropped: dropped.map((option) => option.label) }
}
