// Runs in the frames of every tab, before the page's own scripts. It leaves nothing on `window`.
import { ipcRenderer, webFrame, type WebFrame } from 'electron'
import { hookSockets, IS_HOOKED, SOCKETS_CHANNEL, type HookNotice } from '../shared/page/socket-hook.ts'

/** Electron calls back at once, and hands over a function from the page's world as a proxy. */
function hook(frame: WebFrame): void {
  const source = `${IS_HOOKED} ? undefined : ${String(hookSockets)}`
  void frame.executeJavaScript(source, false, (install: typeof hookSockets | undefined) => {
    if (!install) return
    const { port1: port, port2: mainPort } = new MessageChannel()
    const { tell } = install(SOCKETS_CHANNEL, (report) => port.postMessage(report))
    port.addEventListener('message', ({ data }: MessageEvent<HookNotice>) => tell(data))
    port.start()
    ipcRenderer.postMessage(SOCKETS_CHANNEL, null, [mainPort])
  })
}

function hookFramesIn(parent: WebFrame): void {
  for (let frame = parent.firstChild; frame; frame = frame.nextSibling) {
    hook(frame)
    hookFramesIn(frame)
  }
}

hook(webFrame)
// This answers `ENSURE_HOOK`. A listener on `window` would not outlast `document.open()`.
performance.addEventListener(SOCKETS_CHANNEL, () => hookFramesIn(webFrame))
