import type { WebFrameMain } from 'electron'
import { clip } from '../../../shared/text/strings.ts'
import { webHostOf } from '../tabs/origins.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'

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

/** Electron makes `prompt` throw in the top frame only, so a blank frame lends its own. */
export const RESTORE_PROMPT = `if (window === top) {
  const prompt = (...args) => {
    const frame = document.documentElement.appendChild(document.createElement('iframe'))
    try { return frame.contentWindow.prompt(...args) } finally { frame.remove() }
  }
  window.prompt = prompt
  document.addEventListener('readystatechange', () => { if (String(window.prompt).includes('[native code]')) window.prompt = prompt }, { once: true })
}`

/** Puts a page's `alert`, `confirm` and `prompt` to the user in its own tab. An agent answers over the protocol. */
export function handleDialogs(tab: Tab, { contents }: TabView): void {
  const emitter: NodeJS.EventEmitter = contents
  if (emitter.listenerCount(RUN_DIALOG) === 0)
    console.error('This Electron opens dialogs in a way that Errand cannot hold back.')

  async function run(info: DialogInfo, answer: (agreed: boolean, text: string) => void): Promise<void> {
    if (!tab.isUsers) return contents.debugger.isAttached() ? undefined : answer(false, '')
    const reply = await tab.questions.ask({
      kind: info.dialogType,
      site: webHostOf(info.frame.origin),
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
