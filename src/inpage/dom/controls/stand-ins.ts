import { boxAround } from '../../act/dropdown/widget.ts'
import { isClippedAway } from '../layout/clipping.ts'
import { centre, isFlat, isPerceptible, overlaps } from '../layout/geometry.ts'
import { closest, parentOf } from '../tree.ts'
import { labelsOf } from './labels.ts'

// A hidden text field is left out, since it is more often a trap for robots than a part of a widget.
const HIDEABLE = 'input:is([type=checkbox],[type=radio],[type=file],[type=range]),button[aria-haspopup]'
const TICKED_ROLES = new Set<string | null>(['checkbox', 'radio', 'switch'])
const TALLEST_WIDGET = 80

function isDrawn(element: Element): boolean {
  const box = element.getBoundingClientRect()
  if (box.width <= 2 || box.height <= 2 || box.right + scrollX <= 0) return false
  if (!element.checkVisibility({ visibilityProperty: true })) return false
  const style = getComputedStyle(element)
  return style.clip === 'auto' && !isClippedAway(style, false)
}

/** The small box that draws an input which lies hidden in it, as a slider's thumb does. */
function wrapperOf(input: Element): Element | undefined {
  const isForKeyboard = (input as HTMLElement).tabIndex >= 0 && input.ariaHidden !== 'true'
  if (!isForKeyboard || !input.checkVisibility({ visibilityProperty: true })) return undefined
  const wrapper = closest(parentOf(input), (each) => !isFlat(each.getBoundingClientRect()))
  if (!wrapper || wrapper.querySelectorAll('input,button,select,a').length > 1) return undefined
  const box = wrapper.getBoundingClientRect()
  const { x, y } = centre(input.getBoundingClientRect())
  const isInside = overlaps({ left: x - 2, top: y - 2, right: x + 2, bottom: y + 2 }, box)
  return isInside && box.height <= TALLEST_WIDGET && wrapper !== document.body ? wrapper : undefined
}

/** What a person sees and clicks in place of a control that is hidden for styling: its label, or the box around it. */
export function standInFor(element: Element): Element | undefined {
  const tag = element.localName
  if (tag === 'textarea') return element.closest('.xterm') ?? undefined
  if (tag === 'input' && element.role === 'combobox')
    return element.checkVisibility() && !isPerceptible(element) ? boxAround(element) : undefined
  if (tag === 'a' || !element.matches(HIDEABLE) || isDrawn(element)) return undefined
  // A component that has the role itself keeps an input only for its form.
  if (closest(parentOf(element), (each) => TICKED_ROLES.has(each.role))) return undefined
  const label = labelsOf(element).find((each) => each.checkVisibility())
  // A click on a slider's label does not move it.
  return element.matches('[type=range]') ? (wrapperOf(element) ?? label) : (label ?? wrapperOf(element))
}
