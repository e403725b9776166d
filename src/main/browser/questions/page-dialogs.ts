import type { WebFrameMain } from 'electron'
import { hostOf } from '../../../shared/browser/addresses.ts'
import { clip } from '../../../shared/text/strings.ts'
import { originOf } from '../tabs/origins.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'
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

/** Puts a page's `alert`, `confirm` and `prompt` to the user in its own tab. An agent answers over the protocol. */
export function handleDialogs(tab: Tab, { contents }: TabView): void {
  const emitter: NodeJS.EventEmitter = contents
  if (emitter.listenerCount(RUN_DIALOG) === 0)
    console.error('This Electron opens dialogs in a way that Errand cannot hold back.')

  async function run(info: DialogInfo, answer: (agreed: boolean, text: string) => void): Promise<void> {
    if (!tab.isUsers) return contents.debugger.isAttached() ? undefined : answer(false, '')
    const reply = await tab.questions.ask({
      kind: info.dialogType,
      site: hostOf(originOf(info.frame.origin)),
      message: clip(info.messageText, LONGEST_MESSAGE),
      suggestion: info.defaultPromptText.slice(0, LONGEST_MESSAGE),
    })
    if (!contents.isDestroyed()) answer(reply?.agreed ?? false, reply?.text ?? '')
  }
  emitter.removeAllListeners(RUN_DIALOG).on(RUN_DIALOG, (...args: Parameters<typeof run>) => void run(...args))
  emitter.on(CANCEL_DIALOGS, () => tab.questions.dismiss('alert', 'confirm', 'prompt'))
  contents.on('did-navigate', () => {
    if (tab.isUsers) contents.mainFrame.executeJavaScript(RESTORE_PROMPT).catch(() => {})
  })
}
