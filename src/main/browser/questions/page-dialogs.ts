import { setTimeout as sleep } from 'node:timers/promises'
import type { WebContents, WebFrameMain } from 'electron'
import { hostOf } from '../../../shared/browser/addresses.ts'
import type { Reply } from '../../../shared/browser/questions.ts'
import { clip } from '../../../shared/text/strings.ts'
import { originOf } from '../tabs/origins.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'
import { offerToEnd } from './page-trouble.ts'
import { RESTORE_PROMPT } from './restore-prompt.ts'

interface DialogInfo {
  frame: WebFrameMain
  dialogType: 'alert' | 'confirm' | 'prompt'
  messageText: string
  defaultPromptText: string
}

/** Electron's private events behind `alert` and `confirm`. Its own listener opens a native box. */
const RUN_DIALOG = '-run-dialog'
const CANCEL_DIALOGS = '-cancel-dialogs'
const LONGEST_MESSAGE = 3000
/** A silenced loop would otherwise keep the main process busy. */
const SILENT_ANSWER_MS = 20
const ENDLESS_MS = 2000

/** A loop that does nothing but open dialogs never lets its page run anything else. */
async function offerToEndIfEndless(tab: Tab, contents: WebContents): Promise<void> {
  const timer = setTimeout(() => void (contents.isDestroyed() || offerToEnd(tab, contents)), ENDLESS_MS)
  await contents.mainFrame.executeJavaScript('0').catch(() => {})
  clearTimeout(timer)
  tab.questions.dismiss('hung')
}

/** Puts a page's `alert`, `confirm` and `prompt` to the user in its own tab. An agent answers over the protocol. */
export function handleDialogs(tab: Tab, view: TabView): void {
  const { contents } = view
  const emitter: NodeJS.EventEmitter = contents
  if (emitter.listenerCount(RUN_DIALOG) === 0)
    console.error('This Electron opens dialogs in a way that Errand cannot hold back.')

  // Both last until the user reloads or leaves the site, since a page could reload itself after each dialog.
  let hasAsked = false
  let isSilenced = false

  async function askUser(info: DialogInfo): Promise<Reply | undefined> {
    const isRepeat = hasAsked
    hasAsked = true
    const reply = await tab.questions.ask({
      kind: info.dialogType,
      site: hostOf(originOf(info.frame.origin)),
      message: clip(info.messageText, LONGEST_MESSAGE),
      suggestion: info.defaultPromptText.slice(0, LONGEST_MESSAGE),
      isRepeat,
    })
    if (reply?.silences) {
      isSilenced = true
      void offerToEndIfEndless(tab, contents)
    }
    return reply
  }

  async function run(info: DialogInfo, answer: (agreed: boolean, text: string) => void): Promise<void> {
    if (!tab.isUsers) return contents.debugger.isAttached() ? undefined : answer(false, '')
    const reply = await (isSilenced ? sleep(SILENT_ANSWER_MS, undefined) : askUser(info))
    if (!contents.isDestroyed()) answer(reply?.agreed ?? false, reply?.text ?? '')
  }
  emitter.removeAllListeners(RUN_DIALOG).on(RUN_DIALOG, (...args: Parameters<typeof run>) => void run(...args))
  emitter.on(CANCEL_DIALOGS, () => tab.questions.dismiss('alert', 'confirm', 'prompt'))
  contents.on('did-start-navigation', ({ url, isMainFrame, isSameDocument }) => {
    if (isMainFrame && !isSameDocument && (view.attempt || originOf(url) !== originOf(view.url)))
      hasAsked = isSilenced = false
  })
  contents.on('did-navigate', () => {
    if (tab.isUsers) contents.mainFrame.executeJavaScript(RESTORE_PROMPT).catch(() => {})
  })
}
