import { useLayoutEffect } from 'react'
import { create } from 'zustand'

/** How many menus, popovers and dialogs lie over the page's area. */
export const useOverPageCount = create<number>(() => 0)

/** While this is mounted, a still picture replaces the native page view, which would hide whatever overlaps it. */
export function OverPage(): null {
  useLayoutEffect(() => {
    useOverPageCount.setState((count) => count + 1)
    return () => useOverPageCount.setState((count) => count - 1)
  }, [])
  return null
}
