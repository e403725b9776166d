// Widgets that draw their value in a box, apart from the input that has the role and the label.
import { controlsOf } from '../../../shared/results/lines.ts'
import { clip } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import { boxAround, LISTS, piecesIn } from '../../act/dropdown/widget.ts'
import { secretKind } from '../../dom/controls/secrets.ts'
import { Tracked } from '../../dom/tracked.ts'
import { isShown, type Place } from '../place.ts'
import type { Walker } from '../walker.ts'
import { describe } from './describe.ts'

const comboboxes = new Tracked('input[role=combobox]')
const MOST_WRAPPERS = 4
const TALLEST_BOX = 200
const LONGEST_VALUE = 200

/** Each element that may be the box of a dropdown, with its input. */
export function dropdownWrappers(): Map<Element, HTMLInputElement> {
  const wrappers = new Map<Element, HTMLInputElement>()
  for (const input of comboboxes.all as HTMLInputElement[]) {
    // One that shows its own text or placeholder draws no value elsewhere, and the words around it are something else.
    if (input.value || (input.placeholder && !input.readOnly)) continue
    let wrapper = input.parentElement
    for (let depth = 0; wrapper && depth < MOST_WRAPPERS; depth++, wrapper = wrapper.parentElement)
      wrappers.set(wrapper, input)
  }
  return wrappers
}

/** Some libraries draw the choice and the placeholder in one element, and only fade the placeholder. */
function placeholdersIn(box: Element, input: HTMLInputElement): Element[] {
  const { color } = getComputedStyle(input)
  return [...box.querySelectorAll('[class*=placeholder i]')].filter((each) =>
    input.disabled ? !each.matches('[class*=selected]') : getComputedStyle(each).color !== color,
  )
}

export function isDropdownBox(place: Place, input: HTMLInputElement): boolean {
  const { element, box } = place
  if (box.bottom - box.top > TALLEST_BOX || !isShown(place) || !input.checkVisibility() || secretKind(input))
    return false
  return boxAround(input) === element && !element.querySelector(`${LISTS},label,a[href]`)
}

/** Reads a dropdown as one control whose value is what its box shows, and then the box's buttons. */
export function readDropdown(walk: Walker, place: Place, input: HTMLInputElement): void {
  const control = describe(input, 'combobox', '', walk.knownRows, walk.options.details)
  const placeholders = placeholdersIn(place.element, input)
  const chosen = piecesIn(place.element, placeholders).filter(
    (piece) => essence(piece) && essence(piece) !== essence(control.name),
  )
  if (chosen.length > 0) control.value = clip(chosen.join(', '), LONGEST_VALUE)
  if (!control.name && placeholders[0]?.textContent) control.hint = clip(placeholders[0].textContent, 40)
  walk.stateful.push(input)
  walk.add(control, place)
  for (const inner of walk.readApart(place).flatMap((line) => controlsOf(line))) {
    const isValue = inner.role === 'clickable' && inner.name !== ''
    if (inner.id !== control.id && !isValue) walk.add(inner, place)
  }
}

/** The hidden field through which a terminal takes its keys. */
export function terminalField({ element, classes }: Place): Element | null {
  return classes.includes('xterm') && element.classList.contains('xterm') ? element.querySelector('textarea') : null
}

export function readTerminal(walk: Walker, place: Place, field: Element): void {
  walk.add(describe(field, 'textbox', '', walk.knownRows, walk.options.details), place)
  walk.lines.end()
  walk.readContent({ ...place, inControl: true, line: { ...place.line, kind: 'code' } })
}
