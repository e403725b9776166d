import { userControls } from '../../shared/browser/space.ts'
import { attempt } from '../commands/send.ts'
import { FIELD_IDS, focusField } from '../state/focus.ts'
import { activeSpace, activeTab, useWindow } from '../state/window.ts'
import { useOverPageCount } from '../ui/floating/OverPage.tsx'

/** The buttons around the page. After one has been used, what the user types is meant for the page. */
const BUTTONS = ':is(.sidebar, .toolbar, .bookmarks-bar, .page-bar) button'

/** The user is working those buttons with the keys, and would lose their place. */
let isSteering = false

function isButton(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest(BUTTONS) !== null
}

/** Gives a keyboard that nothing needs to the page, or to the address bar if there is no page. */
async function sendHome(hasMoved: boolean): Promise<void> {
  // A menu returns the focus a moment after it closes, and a command's notices arrive before this reply.
  await new Promise((resolve) => setTimeout(resolve))
  const space = activeSpace(await window.errand.call('getState', undefined))
  const { screen, inspection } = useWindow.getState()
  // Focusing the page would also bring the window forward.
  if (!document.hasFocus() || screen || inspection || useOverPageCount.getState() > 0) return
  if (!space || !userControls(space)) return
  const focused = document.activeElement as HTMLElement
  const tab = activeTab(space)
  const isLeftInAddress = hasMoved && focused.id === FIELD_IDS.address && !focused.hasAttribute('aria-controls')
  if (isButton(focused) ? isSteering : focused !== document.body && !(isLeftInAddress && tab?.url)) return
  if (!tab?.url) return focusField('address')
  if (isButton(focused)) focused.blur()
  await window.errand.call('focusPage', undefined)
}

function shownTab({ state }: ReturnType<typeof useWindow.getState>): string | undefined {
  return state && `${state.activeSpaceId} ${activeSpace(state)?.activeTabId}`
}

/** The keyboard goes back to the page after a click on a button, a change of tab, and a menu or popover closing. */
export function keepKeyboardOnPage(): void {
  const soon = (hasMoved = false): void => attempt(() => sendHome(hasMoved))
  window.addEventListener('keydown', ({ target }) => (isSteering ||= isButton(target)), true)
  window.addEventListener('pointerdown', () => (isSteering = false), true)
  window.addEventListener('blur', () => (isSteering = false))
  for (const name of ['click', 'auxclick'])
    window.addEventListener(name, ({ target }) => isButton(target) && soon(), true)
  window.addEventListener('dragend', () => soon())
  useOverPageCount.subscribe((count) => count === 0 && soon())
  useWindow.subscribe((now, before) => before.state && shownTab(now) !== shownTab(before) && soon(true))
}
