// Runs in the frames of every tab, before the page's own scripts. It leaves nothing on `window`.
import { ipcRenderer, webFrame, type WebFrame } from 'electron'
import { firefoxUserAgent, isGoogleSignIn, showUserAgent } from '../shared/browser/google-sign-in.ts'
import { hookPasskeys, PASSKEYS_CHANNEL } from '../shared/page/passkey-hook.ts'
import { hookPermissions, PERMISSIONS_CHANNEL } from '../shared/page/permission-hook.ts'
import { hookSockets, IS_HOOKED, SOCKETS_CHANNEL, type HookNotice } from '../shared/page/socket-hook.ts'
import { watchSignIns } from './sign-in/watch.ts'

type Hooks = [typeof hookSockets, typeof hookPasskeys, typeof hookPermissions]

/** Electron calls back at once, and hands over a function from the page's world as a proxy. */
function hook(frame: WebFrame): void {
  const source = `${IS_HOOKED} ? undefined : [${String(hookSockets)}, ${String(hookPasskeys)}, ${String(hookPermissions)}]`
  void frame.executeJavaScript(source, false, (hooks: Hooks | undefined) => {
    if (!hooks) return
    const [installForSockets, installForPasskeys, installForPermissions] = hooks
    installForPasskeys(() => ipcRenderer.invoke(PASSKEYS_CHANNEL))
    const { port1: port, port2: mainPort } = new MessageChannel()
    const { tell } = installForSockets(SOCKETS_CHANNEL, (report) => port.postMessage(report))
    port.addEventListener('message', ({ data }: MessageEvent<HookNotice>) => tell(data))
    port.start()
    ipcRenderer.postMessage(SOCKETS_CHANNEL, null, [mainPort])
    installForPermissions((name) => ipcRenderer.sendSync(PERMISSIONS_CHANNEL, name) as PermissionState)
  })
}

function hookFramesIn(parent: WebFrame): void {
  for (let frame = parent.firstChild; frame; frame = frame.nextSibling) {
    hook(frame)
    hookFramesIn(frame)
  }
}

hook(webFrame)
watchSignIns()
if (isGoogleSignIn(location))
  void webFrame.executeJavaScript(
    `(${String(showUserAgent)})(${JSON.stringify(firefoxUserAgent(navigator.userAgent))})`,
  )
// This answers `ENSURE_HOOK`. A listener on `window` would not outlast `document.open()`.
performance.addEventListener(SOCKETS_CHANNEL, () => hookFramesIn(webFrame))
