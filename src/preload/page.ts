// Runs in every frame of every tab, before the page's own scripts. It leaves nothing on `window`.
import { ipcRenderer, webFrame } from 'electron'
import { hookSockets, SOCKETS_CHANNEL, type HookNotice } from '../shared/page/socket-hook.ts'

// Electron hands a function from the page's world over as a proxy, and calls back before this script ends.
void webFrame.executeJavaScript(`(${String(hookSockets)})`, false, (hook: typeof hookSockets) => {
  const { port1: port, port2: mainPort } = new MessageChannel()
  const tell = hook((report) => port.postMessage(report))
  port.addEventListener('message', ({ data }: MessageEvent<HookNotice>) => tell(data))
  port.start()
  ipcRenderer.postMessage(SOCKETS_CHANNEL, null, [mainPort])
})
