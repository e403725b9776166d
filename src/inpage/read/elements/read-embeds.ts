import type { ControlState } from '../../../shared/results/lines.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import { scrolls, zoneOf } from '../../dom/layout/clipping.ts'
import { describe } from './describe.ts'
import { framePlacement, intersection } from '../../dom/layout/geometry.ts'
import { identify } from '../../dom/identity.ts'
import { isShown, isShownLargerThan, type Place } from '../place.ts'
import { isTextField } from '../../dom/controls/roles.ts'
import type { Rect } from '../../types.ts'
import type { Walker } from '../walker.ts'

const NONE_OF_THE_FRAME: Rect = { left: 0, top: -2, right: 0, bottom: -1 }

export function readImage(walk: Walker, place: Place): void {
  const alt = squash(place.element.getAttribute('alt'))
  if (place.inControl || !isShownLargerThan(place, 12, 1)) return
  if (walk.options.everything && !place.inClickable)
    walk.add(describe(place.element, 'img', alt, walk.knownRows), place)
  else if (essence(alt)) walk.add(`(image: ${clip(alt, 80)})`, place)
}

/** Gives a ref to a panel that scrolls by itself. */
export function readScroller(walk: Walker, place: Place): void {
  const { element, style, box, line } = place
  if (!scrolls(style.overflowY) || isTextField(element) || place.tag === 'select' || place.inControl) return
  const { scrollHeight, clientHeight } = element
  if (scrollHeight - clientHeight < 20 || clientHeight < 30 || !isShown(place)) return
  const scrolled = Math.abs(element.scrollTop)
  const isAtEnd = scrollHeight - clientHeight - scrolled <= 1
  const states: ControlState[] = [scrolled <= 1 ? 'more below' : isAtEnd ? 'more above' : 'more above and below']
  const control = { id: identify(element, walk.knownRows), role: 'scrollable', name: element.ariaLabel ?? '', states }
  const shown = walk.options.boxes ? box : undefined
  walk.lines.addLine({ parts: [control], zone: zoneOf(box, place.clip), section: line.section, box: shown })
}

/** Leaves a line for the main process to replace with the frame's own. */
export function readFrame(walk: Walker, place: Place): void {
  const { element, box, clips, line } = place
  if (!isShownLargerThan(place, 5, 5)) return
  const { x, y, scale } = framePlacement(element)
  const { left, top, right, bottom } = intersection(box, clips.flow.view)
  const zone = zoneOf(box, clips.flow)
  const view =
    zone === 'screen'
      ? { left: (left - x) / scale, top: (top - y) / scale, right: (right - x) / scale, bottom: (bottom - y) / scale }
      : NONE_OF_THE_FRAME
  walk.lines.addLine({ parts: [], zone, section: line.section, frame: { id: identify(element), view } })
}
