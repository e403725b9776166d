import { create } from 'zustand'
import { persist } from 'zustand/middleware'

/** Which of the two side columns are showing, and whether the bookmarks bar is. */
export const useLayout = create(
  persist(() => ({ sidebar: true, panel: true, isPanelPinned: false, bookmarksBar: true }), { name: 'errand.layout' }),
)

export function toggleColumn(column: 'sidebar' | 'panel'): void {
  const isShown = !useLayout.getState()[column]
  useLayout.setState({ [column]: isShown, ...(column === 'panel' && { isPanelPinned: isShown }) })
}

export function toggleBookmarksBar(): void {
  useLayout.setState(({ bookmarksBar }) => ({ bookmarksBar: !bookmarksBar }))
}

export function showTaskPanel(): void {
  useLayout.setState({ panel: true })
}
