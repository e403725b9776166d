import { create } from 'zustand'
import type { WatchDraft } from '../../../shared/routines/watch.ts'
import { showPage } from '../../state/window.ts'

export const useWatching = create<{ isPointing?: boolean; draft?: WatchDraft }>(() => ({}))

export async function watchThis(): Promise<void> {
  if (useWatching.getState().isPointing) return
  showPage()
  useWatching.setState({ isPointing: true })
  try {
    useWatching.setState({ draft: await window.errand.call('pointToWatch', undefined) })
  } finally {
    useWatching.setState({ isPointing: false })
  }
}
