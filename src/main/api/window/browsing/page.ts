import { webAddress } from '../../../../shared/browser/addresses.ts'
import type { pageCommands } from '../../../../shared/bridge/browsing.ts'
import { Finder } from '../../../browser/tabs/finder.ts'
import type { MainWindow } from '../../../browser/window/main-window.ts'
import { allowBlockedPopup } from '../../../browser/questions/popups.ts'
import { printPage, savePdf } from '../../../browser/window/printing.ts'
import type { Tab } from '../../../browser/tabs/tab.ts'
import type { Services } from '../../services.ts'
import type { WindowPart } from '../part.ts'
import { usersOwn, usersTab } from './control.ts'

export function pageHandlers(
  { spaces, zoom, searchUrl }: Services,
  main: MainWindow,
): WindowPart<typeof pageCommands>['commands'] {
  const finder = new Finder((found) => main.send('found', found))

  /** Does nothing unless a page of the user's is showing. */
  function onPage<Result>(run: (tab: Tab) => Result): Result | undefined {
    const tab = usersTab(spaces)
    return tab?.hasPage && !tab.view?.failure ? run(tab) : undefined
  }

  return {
    openAddress({ address }) {
      if (!address.trim()) return
      const space = usersOwn(spaces.active)
      void (space.activeTab ?? space.openTab()).load(webAddress(address) ?? searchUrl(address))
    },
    travel({ to }) {
      const tab = usersTab(spaces)
      tab?.questions.dismiss('alert', 'confirm', 'prompt', 'leave', 'signIn')
      if (tab?.hasPage) tab.wake().travel(to)
    },
    zoom: ({ to }) => onPage((tab) => zoom.change(tab, to)),
    findInPage: ({ text }) =>
      finder.find(
        onPage(({ contents }) => contents),
        text,
      ),
    findNext({ by }) {
      if (!finder.step(by)) main.send('reveal', 'find')
    },
    focusPage: () => main.stage.focus(),
    print: async () => onPage(printPage),
    savePdf: async () => onPage(savePdf),
    toggleFullScreen: () => main.window.setFullScreen(!main.window.isFullScreen()),
    toggleDevTools: () =>
      onPage(({ contents }) =>
        contents.isDevToolsOpened() ? contents.closeDevTools() : contents.openDevTools({ mode: 'detach' }),
      ),
    reveal({ part }) {
      main.stage.focusInterface()
      main.send('reveal', part)
    },
    inspect: () => spaces.inspectActiveTab(),
    answerQuestion({ tabId, questionId, reply }) {
      usersTab(spaces, tabId)?.questions.answer(questionId, reply)
      main.stage.focus()
    },
    allowPopup: ({ always }) => onPage((tab) => allowBlockedPopup(tab, always, spaces.sitePermissions)),
    placePage: (area) => main.stage.place(area),
    getStill: () => main.stage.still(),
  }
}
