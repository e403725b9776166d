import { clipboard } from 'electron'
import { webAddress } from '../../../../shared/browser/addresses.ts'
import type { tabCommands } from '../../../../shared/bridge/browsing.ts'
import { userControls } from '../../../../shared/browser/space.ts'
import { unloadAsking } from '../../../browser/questions/leaving.ts'
import type { MainWindow } from '../../../browser/window/main-window.ts'
import { neighbour } from '../../../browser/tabs/tab-order.ts'
import type { Tab } from '../../../browser/tabs/tab.ts'
import { holdsUnsavedInput } from '../../../browser/questions/unsaved-input.ts'
import type { Services } from '../../services.ts'
import type { WindowPart } from '../part.ts'
import { turnTo, usersOwn, usersTab } from './control.ts'

export function tabHandlers(
  { spaces, tabIcons, searchUrl }: Services,
  main: MainWindow,
): WindowPart<typeof tabCommands>['commands'] {
  const show = (tab: Tab | undefined): void => turnTo(spaces, main, tab?.isUsers ? tab.space : undefined, tab)

  async function close(tabs: Tab[]): Promise<void> {
    const hadFocus = tabs.some(({ view }) => view?.contents.isFocused())
    if (!(await unloadAsking(spaces, tabs))) return
    for (const tab of tabs) if (tab.isUsers) spaces.archive.closeTab(tab)
    if (hadFocus) main.stage.focus()
  }

  return {
    newTab({ address, inBackground }) {
      // A finished task's Space is on its way to the archive, which is no place for something new.
      const { active } = spaces
      const space = userControls(active) && active.finishedAt === undefined ? active : spaces.personal()
      const tab = space.addTab()
      if (address) void tab.load(webAddress(address) ?? searchUrl(address))
      if (!inBackground) show(tab)
      if (!address) main.focus('address')
    },
    showTab: ({ tabId }) => show(usersTab(spaces, tabId)),
    cycleTab: ({ by }) => show(neighbour(spaces.active.tabs, spaces.active.activeTab, by)),
    showTabAt: ({ index }) => show(spaces.active.tabs.at(index)),
    async closeTab({ tabId }) {
      const tab = usersTab(spaces, tabId)
      if (tab) await close([tab])
    },
    closeOtherTabs: ({ tabId }) =>
      close(usersOwn(spaces.withTab(tabId)).tabs.filter(({ id, pinned }) => id !== tabId && !pinned)),
    async moveTab({ tabId, spaceId, index }) {
      const [tab, to] = [usersTab(spaces, tabId)!, usersOwn(spaces.get(spaceId))]
      // In another profile the page has to load again.
      if (tab.space.jar !== to.jar && !(await unloadAsking(spaces, [tab]))) return
      if (!to.closed.aborted) spaces.moveTab(tabId, usersOwn(to), index)
    },
    async sleepTab({ tabId }) {
      const tab = usersTab(spaces, tabId)!
      if ((await holdsUnsavedInput(tab)) || !(await tab.sleep()))
        throw new Error('This tab stays awake, because it holds something that has not been saved.')
    },
    reopenClosed: () => turnTo(spaces, main, spaces.archive.reopen()),
    duplicateTab({ tabId }) {
      const tab = usersTab(spaces, tabId)
      if (!tab?.url) return
      const { trail, icon } = tab.record
      show(tab.space.addTab({ trail, icon }, tab.space.tabs.indexOf(tab) + 1))
    },
    togglePinned({ tabId }) {
      const tab = usersTab(spaces, tabId)
      if (!tab) return
      tab.pinned = !tab.pinned
      tab.space.finishedAt = undefined
      tab.space.placeTab(tab, tab.pinned ? Infinity : 0)
    },
    toggleMuted({ tabId }) {
      const tab = usersTab(spaces, tabId)
      tab?.setMuted(!tab.muted)
    },
    async copyAddress({ tabId }) {
      const url = (tabId ? spaces.tab(tabId) : spaces.active.activeTab)?.url
      if (url) await clipboard.writeText(url)
    },
    getIcon: ({ key }) => tabIcons.dataUrl(key),
  }
}
