import { screen, type BrowserWindow, type Rectangle } from 'electron'
import type { Setting } from '../../store/settings.ts'

export interface WindowBounds extends Rectangle {
  maximized: boolean
}

const SETTLE_MS = 400

/** Gives the window the size and place that it last had, as far as they fit today's displays. */
export function keepBounds(window: BrowserWindow, setting: Setting<WindowBounds>): void {
  const last = setting.get()
  if (last) {
    const room = screen.getDisplayMatching(last).workArea
    const [width, height] = [Math.min(last.width, room.width), Math.min(last.height, room.height)]
    const x = Math.min(Math.max(last.x, room.x), room.x + room.width - width)
    const y = Math.min(Math.max(last.y, room.y), room.y + room.height - height)
    window.setBounds({ x, y, width, height })
    if (last.maximized) window.once('show', () => window.maximize())
  }

  let timer: NodeJS.Timeout | undefined
  const save = (): void => {
    clearTimeout(timer)
    if (window.isDestroyed() || window.isFullScreen()) return
    setting.set({ ...window.getNormalBounds(), maximized: window.isMaximized() })
  }
  const saveSoon = (): void => {
    clearTimeout(timer)
    timer = setTimeout(save, SETTLE_MS)
  }
  window.on('resize', saveSoon).on('move', saveSoon).on('close', save)
}
