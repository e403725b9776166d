import { create } from 'zustand'

type Overlay = { name: 'palette' | 'bookmark' | 'moveIn' } | { name: 'clearData'; site?: string }

/** The dialog or popover that a command has opened. */
export const useOverlay = create<{ overlay?: Overlay }>(() => ({}))

export function openOverlay(overlay: Overlay): void {
  useOverlay.setState({ overlay })
}

export function closeOverlay(): void {
  useOverlay.setState({ overlay: undefined })
}
