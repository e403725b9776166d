// What differs between the current Electron and Electron 33, the fallback.
import type { NavigationHistory, Session, WebContents } from 'electron'
import type { Trail } from '../../store/space-store.ts'

interface Electron33 {
  _sendInternal(channel: string, requestId: number, ...args: unknown[]): void
}

/** Electron 33 can only load the current entry again. */
export function restoreTrail(contents: WebContents, trail: Trail): Promise<void> {
  const history: Partial<NavigationHistory> = contents.navigationHistory
  return history.restore ? history.restore(trail) : contents.loadURL(trail.entries[trail.index]!.url)
}

/** Chromium's usual zoom belongs to a host, and would reach an agent's tab on the same site. */
export function zoomOnly(contents: WebContents, factor: number): void {
  if ((contents as Partial<WebContents>).setZoomMode) {
    contents.setZoomMode('isolated')
    contents.setZoomFactor(factor)
    return
  }
  // A zoom that the renderer asks for holds for its tab alone, until the next page.
  const legacy = contents as unknown as Electron33
  // oxlint-disable-next-line no-underscore-dangle
  legacy._sendInternal('RENDERER_WEB_FRAME_METHOD', 0, 'setZoomFactor', factor)
}

/** A session's preload also reaches popups, which do not inherit a tab's. */
export function preloadInFrames(session: Session, filePath: string): void {
  if ((session as Partial<Session>).registerPreloadScript) session.registerPreloadScript({ type: 'frame', filePath })
  else (session as unknown as { setPreloads(paths: string[]): void }).setPreloads([filePath])
}
