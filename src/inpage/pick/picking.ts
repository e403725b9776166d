// Lets the user point at something in this document, while the page gets none of their clicks.
import type { Pick } from '../../shared/page/picks.ts'
import { identify } from '../dom/identity.ts'
import { headerAbove, isCell, isTableRow } from '../dom/tables.ts'
import { closest, elementAt, parentOf } from '../dom/tree.ts'
import { visibleText } from '../read/reading.ts'
import type { Point } from '../types.ts'
import { listAround, pointedAt, type Pointed } from './pointed.ts'

const BUTTONS = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu']
const OTHERS = ['touchstart', 'touchend', 'pointermove', 'pointerout', 'scroll', 'keydown', 'keyup']
/** The page gets its clicks back by itself if the main process stops asking, as when its debugger was detached. */
const UNASKED_MS = 5000
const LOOK = `all: initial; position: fixed; pointer-events: none; box-sizing: content-box; margin: -4px; padding: 2px;
  border: 2px solid #2563eb; border-radius: 5px; background: #2563eb22; box-shadow: 0 0 0 1px #fff`

let session: { stop: AbortController; outline: HTMLElement; timer?: number; point?: Point; pick?: Pick } | undefined

function pickOf({ kind, element }: Pointed, point: Point): Pick {
  if (kind === 'list') return { kind, id: identify(element) }
  const list = listAround(element)
  const row = list && (closest(element, isTableRow) ?? closest(element, (each) => parentOf(each) === list))
  const cell = closest(element, isCell)
  const record = row && { listId: identify(list), text: visibleText(row), header: cell && headerAbove(cell) }
  return { kind, text: visibleText(element), point, record }
}

function draw(outline: HTMLElement, element: Element | undefined): void {
  if (!element) return outline.remove()
  const { left, top, width, height } = element.getBoundingClientRect()
  // Set through the object model, a style passes any content security policy.
  outline.style.cssText = `${LOOK}; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`
  if (outline.isConnected) return
  document.documentElement.append(outline)
  // The top layer is above the page's dialogs too.
  outline.showPopover()
}

function hear(event: Event): void {
  if (!session || !event.isTrusted) return
  const isEscape = event instanceof KeyboardEvent && event.key === 'Escape'
  if (isEscape || BUTTONS.includes(event.type)) event.preventDefault()
  if (event.type !== 'scroll') event.stopImmediatePropagation()
  if (isEscape) session.pick ??= { kind: 'cancelled' }
  if (session.pick) return
  if (event instanceof MouseEvent)
    session.point = event.type === 'pointerout' ? undefined : { x: event.clientX, y: event.clientY }
  const { point, outline } = session
  const element = point && elementAt(point)
  const pointed = element ? pointedAt(element, 'shiftKey' in event && event.shiftKey === true) : undefined
  draw(outline, pointed?.element)
  // A disabled control gets no click, but it does get this.
  const isClick = event instanceof PointerEvent && event.type === 'pointerup' && event.button === 0
  if (isClick && pointed) session.pick = pickOf(pointed, point!)
}

/** Begins picking unless it has begun, and gives the pick once there is one. */
export function takePick(): Pick | undefined {
  if (!session) {
    const outline = Object.assign(document.createElement('errand-outline'), { popover: 'manual' })
    session = { stop: new AbortController(), outline }
    const options = { capture: true, passive: false, signal: session.stop.signal }
    for (const type of [...BUTTONS, ...OTHERS]) addEventListener(type, hear, options)
  }
  clearTimeout(session.timer)
  session.timer = window.setTimeout(endPicking, UNASKED_MS)
  return session.pick
}

export function endPicking(): void {
  clearTimeout(session?.timer)
  session?.stop.abort()
  session?.outline.remove()
  session = undefined
}
