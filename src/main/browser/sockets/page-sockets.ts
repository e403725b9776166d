import { ipcMain } from 'electron'
import { SOCKETS_CHANNEL } from '../../../shared/page/socket-hook.ts'
import type { Spaces } from '../spaces/spaces.ts'
import type { Tab } from '../tabs/tab.ts'
import { lines } from './held-frames.ts'
import { HookLine } from './hook-line.ts'

/** Takes the frames of every document to the judge. Each has a port of its own, which closes when the document goes. */
export function judgePageSockets(spaces: Spaces): void {
  const updateAll = (): void => lines.forEach((_, line) => line.update())
  spaces.on('changedHands', updateAll)

  ipcMain.on(SOCKETS_CHANNEL, ({ sender, ports: [port] }) => {
    if (!port) return
    // A popup's first document may be here before its tab is.
    const tabOf = (): Tab | undefined => spaces.holderOf(sender)?.tab
    const line = new HookLine({
      isWatched: () => spaces.judge?.watches(tabOf()) ?? true,
      tell: (notice) => port.postMessage(notice),
      hold: (until) => tabOf()?.link?.attached?.hold(until),
      async decide(message) {
        const tab = tabOf()
        const mayLeave = tab !== undefined && (await spaces.judge!.decide(message, tab, tab.space.jar))
        // Another tab of the site may send it again from a shared outbox.
        if (!mayLeave) updateAll()
        return mayLeave
      },
    })
    lines.set(line, sender)
    port.on('message', ({ data }) => line.receive(data))
    port.on('close', () => {
      lines.delete(line)
      line.close()
    })
    port.start()
    line.update()
  })
}
