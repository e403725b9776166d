import { z } from 'zod'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { PANELS } from '../../../shared/bridge.ts'
import { allowBlockedPopup } from '../../browser/questions/popups.ts'
import { acceptCertificate, withdrawException } from '../../browser/tabs/certificates.ts'
import { Finder } from '../../browser/tabs/finder.ts'
import type { Tab } from '../../browser/tabs/tab.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { printPage, savePdf } from '../../browser/tabs/printing.ts'
import { command, direction, none, oneTab } from '../command.ts'
import type { Services } from '../services.ts'
import { usersOwn, usersTab } from './control.ts'

const travel = z.object({ to: z.enum(['back', 'forward', 'reload', 'hardReload', 'stop']) })
const area = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() })
const questionReply = oneTab.extend({
  questionId: z.string(),
  reply: z
    .object({
      agreed: z.boolean(),
      text: z.string().optional(),
      password: z.string().optional(),
      silences: z.boolean().optional(),
    })
    .optional(),
})

/** These commands work on the active tab. */
export function pageCommands(
  { spaces, zoom, library, gate }: Pick<Services, 'spaces' | 'zoom' | 'library' | 'gate'>,
  main: MainWindow,
) {
  const finder = new Finder((found) => main.send('found', found))

  /** Does nothing unless a page of the user's is showing. */
  function onPage<Result>(run: (tab: Tab) => Result): Result | undefined {
    const tab = usersTab(spaces)
    return tab?.hasPage && !tab.view?.failure ? run(tab) : undefined
  }

  return {
    /** Loads a URL, or searches for any other text. */
    openAddress: command('window', z.object({ address: z.string() }), ({ address }) => {
      if (!address.trim()) return
      const space = usersOwn(spaces.active)
      void (space.activeTab ?? space.openTab()).load(webAddress(address) ?? library.searchUrl(address))
    }),
    travel: command('window', travel, ({ to }) => {
      const tab = usersTab(spaces)
      tab?.questions.dismiss('alert', 'confirm', 'prompt', 'leave', 'signIn', 'resend')
      if (tab?.hasPage) tab.wake().travel(to)
    }),
    zoom: command('window', z.object({ to: z.enum(['in', 'out', 'reset']) }), ({ to }) =>
      onPage((tab) => zoom.change(tab, to)),
    ),
    /** An empty text ends the search. */
    findInPage: command('window', z.object({ text: z.string() }), ({ text }) => {
      const contents = onPage((tab) => tab.contents)
      finder.find(contents, text)
    }),
    findNext: command('window', direction, ({ by }) => {
      if (!finder.step(by)) main.send('reveal', 'find')
    }),
    print: command('window', none, () => onPage(printPage)),
    savePdf: command('window', none, () => onPage(savePdf)),
    toggleDevTools: command('window', none, () =>
      onPage(({ contents }) =>
        contents.isDevToolsOpened() ? contents.closeDevTools() : contents.openDevTools({ mode: 'detach' }),
      ),
    ),
    /** Reads the page as an agent would. */
    inspect: command('window', none, () => spaces.inspectActiveTab()),
    answerQuestion: command('window', questionReply, (input) => {
      usersTab(spaces, input.tabId)?.questions.answer(input.questionId, input.reply)
      main.stage.focus()
    }),
    allowPopup: command('window', z.object({ always: z.boolean() }), ({ always }) =>
      onPage((tab) => allowBlockedPopup(tab, always, spaces.sitePermissions)),
    ),

    /** `url` is the address that the warning named, in case the tab has moved on since. */
    passCertificateWarning: command('window', z.object({ url: z.string() }), ({ url }) => {
      const view = usersTab(spaces)?.view
      if (view?.failure?.url !== url) return
      acceptCertificate(view.contents, url)
      view.travel('reload')
    }),
    restoreCertificateWarning: command('window', none, () =>
      onPage(async (tab) => {
        await withdrawException(tab.space.session, tab.url)
        await tab.load(tab.url)
      }),
    ),

    liftRefusals: command('window', none, () =>
      onPage((tab) => {
        gate.refusals.liftAt(tab.url, tab.space.jar)
        tab.userInputAt = performance.now()
        tab.heldBack = undefined
        tab.changed()
      }),
    ),

    focusPage: command('window', none, () => main.stage.focus()),
    /** Moves the focus to the page, or from the page to the address bar. */
    switchFocus: command('window', none, () => {
      const tab = spaces.active.activeTab
      if (tab?.isUsers && tab.view && !tab.view.contents.isFocused()) main.stage.focus()
      else main.focus('address')
    }),
    /** Opens a part of the interface and moves the focus there. */
    reveal: command('window', z.object({ part: z.enum(PANELS) }), ({ part }) => {
      main.stage.focusInterface()
      main.send('reveal', part)
    }),
    toggleFullScreen: command('window', none, () => main.window.setFullScreen(!main.window.isFullScreen())),
    /** Places the native page view. `null` hides it, so that the interface can draw over that area. */
    placePage: command('window', area.nullable(), (bounds) => main.stage.place(bounds)),
    /** Returns a picture of the page as a data URL. */
    getStill: command('window', none, () => main.stage.still()),
  }
}
