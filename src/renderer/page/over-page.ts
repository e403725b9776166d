import { useLayoutEffect } from 'react'
import { create } from 'zustand'

/** How many menus, popovers and dialogs lie over the page's area. */
export const useOverlays = create<{ count: number }>(() => ({ count: 0 }))

/** While `isOpen`, a still picture stands in for the native page view, which would hide whatever overlaps it. */
export function useOverPage(isOpen = true): void {
  useLayoutEffect(() => {
    if (!isOpen) return undefined
    useOverlays.setState(({ count }) => ({ count: count + 1 }))
    return () => useOverlays.setState(({ count }) => ({ count: count - 1 }))
  }, [isOpen])
}
