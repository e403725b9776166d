import { clipboard } from 'electron'
import { z } from 'zod'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { userControls } from '../../../shared/browser/space.ts'
import { mayChangeProfile, unloadAsking } from '../../browser/questions/leaving.ts'
import { sleepIfSaved } from '../../browser/tabs/sleeping.ts'
import { neighbour } from '../../browser/tabs/tab-order.ts'
import type { Tab } from '../../browser/tabs/tab.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { command, direction, none, oneTab } from '../command.ts'
import type { Services } from '../services.ts'
import { turnTo, usersOwn, usersTab } from './control.ts'

/** With no id, a command means the active tab. */
const someTab = oneTab.partial()
const newTab = z.object({ address: z.string(), inBackground: z.boolean() }).partial()
/** The tab goes to the end of the Space, unless `index` is given. */
const tabMove = oneTab.extend({ spaceId: z.string(), index: z.int().min(0).optional() })

export function tabCommands(
  { spaces, tabIcons, library }: Pick<Services, 'spaces' | 'tabIcons' | 'library'>,
  main: MainWindow,
) {
  const show = (tab: Tab | undefined): void =>
    turnTo(spaces, main, tab?.isUsers ? spaces.withTab(tab.id) : undefined, tab)

  async function close(tabs: Tab[]): Promise<void> {
    const hadFocus = tabs.some(({ view }) => view?.contents.isFocused())
    if (!(await unloadAsking(spaces, tabs))) return
    for (const tab of tabs) if (tab.isUsers) spaces.archive.closeTab(tab)
    if (hadFocus) main.stage.focus()
  }

  return {
    /** Opens in the active Space, or in the user's first Space when an agent controls the active one. */
    newTab: command('window', newTab, ({ address, inBackground }) => {
      // A finished task's Space is about to be archived, so nothing new opens there.
      const { active } = spaces
      const space = userControls(active) && active.finishedAt === undefined ? active : spaces.personal(active.profileId)
      const tab = space.addTab()
      if (address) void tab.load(webAddress(address) ?? library.searchUrl(address))
      if (!inBackground) show(tab)
      if (!address) main.focus('address')
    }),
    showTab: command('window', oneTab, ({ tabId }) => show(usersTab(spaces, tabId))),
    cycleTab: command('window', direction, ({ by }) =>
      show(neighbour(spaces.active.tabs, spaces.active.activeTab, by)),
    ),
    /** Counts from 0 in the active Space. -1 is the last tab. */
    showTabAt: command('window', z.object({ index: z.int() }), ({ index }) => show(spaces.active.tabs.at(index))),
    closeTab: command('window', someTab, async ({ tabId }) => {
      const tab = usersTab(spaces, tabId)
      if (tab) await close([tab])
    }),
    closeOtherTabs: command('window', oneTab, ({ tabId }) =>
      close(usersOwn(spaces.withTab(tabId)).tabs.filter(({ id, pinned }) => id !== tabId && !pinned)),
    ),
    moveTab: command('window', tabMove, async ({ tabId, spaceId, index }) => {
      const [tab, to] = [usersTab(spaces, tabId)!, usersOwn(spaces.get(spaceId))]
      if (tab.space.jar !== to.jar && !(await mayChangeProfile(spaces, tab))) return
      if (!to.closed.aborted) spaces.moveTab(tabId, usersOwn(to), index)
    }),
    sleepTab: command('window', oneTab, async ({ tabId }) => {
      const tab = usersTab(spaces, tabId)!
      if (tab.showsOutcome)
        throw new Error('This tab stays awake, because it shows the answer to something that was sent.')
      if (!(await sleepIfSaved(tab)))
        throw new Error('This tab stays awake, because it holds something that has not been saved.')
    }),
    /** Brings back the tab or the Space that was closed last. */
    reopenClosed: command('window', none, () => turnTo(spaces, main, spaces.archive.reopen())),
    duplicateTab: command('window', someTab, ({ tabId }) => {
      const tab = usersTab(spaces, tabId)
      if (!tab?.url) return
      const { trail, icon } = tab.record
      const space = spaces.withTab(tab.id)
      show(space.addTab({ trail, icon }, space.tabs.indexOf(tab) + 1))
    }),
    togglePinned: command('window', someTab, ({ tabId }) => {
      const tab = usersTab(spaces, tabId)
      if (!tab) return
      tab.pinned = !tab.pinned
      const space = spaces.withTab(tab.id)
      space.finishedAt = undefined
      space.placeTab(tab, tab.pinned ? Infinity : 0)
    }),
    toggleMuted: command('window', someTab, ({ tabId }) => {
      const tab = usersTab(spaces, tabId)
      tab?.setMuted(!tab.muted)
    }),
    copyAddress: command('window', someTab, async ({ tabId }) => {
      const url = (tabId ? spaces.tab(tabId) : spaces.active.activeTab)?.url
      if (url) await clipboard.writeText(url)
    }),
    getIcon: command('window', z.object({ key: z.string() }), ({ key }) => tabIcons.dataUrl(key)),
  }
}
