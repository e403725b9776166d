import type { WebContents } from 'electron'
import { offerApplication } from './applications.ts'
import { originOf } from '../tabs/origins.ts'
import type { SitePermissions } from './site-permissions.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'

/** A click allows a popup for this long, as it does in Chromium. */
const GESTURE_MS = 5000

/** Electron's private event for a window that has been made. Its fourth argument is Chromium's own word on the click. */
const WINDOW_MADE = '-add-new-contents'
const OPENABLE = /^(https?:|blob:|about:blank)/

/** A new window becomes a tab that keeps its opener. The user's page gets one for each click or key. */
export function handlePopups(tab: Tab, view: TabView, permissions: SitePermissions): void {
  const { contents } = view
  let gestureAt = 0
  view.onInput(() => (gestureAt = Date.now()))
  contents.on('did-navigate', () => (gestureAt = 0))

  let wasClicked = false
  const emitter: NodeJS.EventEmitter = contents
  emitter.prependListener(WINDOW_MADE, (...args: unknown[]) => (wasClicked = args[3] === true))

  function block(url: string): void {
    tab.blockedPopup = url
    tab.changed()
  }

  function isWanted(): boolean {
    const followsGesture = Date.now() - gestureAt < GESTURE_MS
    gestureAt = 0
    return followsGesture || permissions.allows(tab.space.jar, originOf(tab.url), 'popups') === true
  }

  contents.setWindowOpenHandler(({ url, disposition }) => {
    if (!OPENABLE.test(url)) void offerApplication(tab, url)
    if (!OPENABLE.test(url) || tab.space.isFull) return { action: 'deny' }
    // Only a middle click or a click with Control opens in the background.
    const inBackground = disposition === 'background-tab'
    const isSuspect = tab.isUsers && !isWanted() && !inBackground
    // A click in another site's frame, such as a sign-in button, is not heard here, and is known only once the window exists.
    if (isSuspect && !view.hasFrameOfOtherSite) {
      block(url)
      return { action: 'deny' }
    }
    return {
      action: 'allow',
      outlivesOpener: true,
      createWindow: (options) => {
        const { webContents } = options as { webContents?: WebContents }
        if (!isSuspect || wasClicked || !webContents)
          return tab.space.addPopup(tab, url, inBackground, webContents).contents
        block(url)
        process.nextTick(() => webContents.close())
        return webContents
      },
    }
  })
}

export function allowBlockedPopup(tab: Tab, always: boolean, permissions: SitePermissions): void {
  const { blockedPopup: url, space } = tab
  const origin = originOf(tab.url)
  tab.blockedPopup = undefined
  tab.changed()
  if (always && origin) permissions.remember(space, { origin, feature: 'popups', allowed: true })
  if (url?.startsWith('http')) space.addPopup(tab, url, false)
}
