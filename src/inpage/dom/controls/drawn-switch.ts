import { listensForClicks } from './roles.ts'

// A switch with no role and no input shows its state only by a class, and by where that class puts its knob.
const SWITCH_CLASS = /(?:^|[\s_-])(?:switch|toggle|checkbox)(?=$|[\s_-])/i
const ON_CLASS = /(?:^|[\s_-])(?<!\b(?:not|un|in)[_-])(?:on|checked|active|enabled)(?=$|\s|__)/i
const OFF_CLASS = /(?:^|[\s_-])(?:off|unchecked|inactive)(?=$|\s|__)/i
const NAMED_SWITCHES = '[class*=switch i],[class*=toggle i],[class*=checkbox i]'

function isTrack({ width, height }: DOMRect): boolean {
  return height >= 10 && height <= 44 && width >= height * 1.4 && width <= height * 3
}

/** The left edge and the width of the knob, which is a child or is drawn by CSS. */
function knobOf(track: Element, box: DOMRect): [left: number, width: number] | undefined {
  const child = track.lastElementChild
  if (child instanceof HTMLElement && child.matches('span,div,i')) {
    const { left, width, height } = child.getBoundingClientRect()
    if (Math.abs(width - height) < 3 && height > box.height / 2) return [left - box.left, width]
  }
  for (const pseudo of ['::before', '::after']) {
    const style = getComputedStyle(track, pseudo)
    if (style.content !== '""' || style.position !== 'absolute' || style.width !== style.height) continue
    const shift = new DOMMatrix(style.transform).e + (parseFloat(style.translate) || 0) + parseFloat(style.marginLeft)
    return [parseFloat(style.left) + shift, parseFloat(style.width)]
  }
  return undefined
}

function stateByKnob(track: Element, box: DOMRect): boolean | undefined {
  const knob = isTrack(box) ? knobOf(track, box) : undefined
  if (!knob) return undefined
  const offset = (knob[0] + knob[1] / 2) / box.width - 0.5
  const { direction, borderTopLeftRadius } = getComputedStyle(track)
  const isOffCentre = Math.abs(offset) > 0.1 && parseFloat(borderTopLeftRadius) >= box.height / 3
  return isOffCentre ? offset > 0 === (direction === 'ltr') : undefined
}

function ownState(element: Element): boolean | undefined {
  const classes = element.getAttribute('class') ?? ''
  // A menu's toggle is `active` while its menu is open.
  if (element.ariaExpanded || element.ariaHasPopup || /menu|nav|dropdown/i.test(classes)) return undefined
  const isNamed = SWITCH_CLASS.test(classes)
  if (isNamed && ON_CLASS.test(classes)) return true
  if (isNamed && OFF_CLASS.test(classes)) return false
  const isWordless = element.childElementCount <= 2 && !element.textContent.trim() && !element.querySelector('svg,img')
  if (!isWordless) return /(?:^|\s)switch(?:$|\s)/.test(classes) ? false : undefined
  const box = element.getBoundingClientRect()
  return stateByKnob(element, box) ?? (isNamed && (isTrack(box) || /checkbox/i.test(classes)) ? false : undefined)
}

/** Whether a switch that is only drawn is on, or nothing if the element is none and holds none. */
export function drawnSwitchState(element: Element): boolean | undefined {
  if (element.querySelector('input,[role=switch],[role=checkbox]') || element instanceof SVGElement) return undefined
  const own = ownState(element)
  if (own !== undefined || element.matches('tr,[role=row]') || element.textContent.length > 100) return own
  const inner = element.querySelector(NAMED_SWITCHES)
  const isAlone = inner && !element.querySelector('a,button') && !listensForClicks(inner)
  return isAlone ? ownState(inner) : undefined
}
