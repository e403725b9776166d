import { create } from 'zustand'
import type { MoveReport } from '../../shared/browser/moving-in.ts'
import type { CommandInput } from '../../shared/commands.ts'
import { openOverlay, useOverlay } from '../state/overlay.ts'
import { toast } from '../state/toast.ts'
import { messageOf } from '../../shared/text/strings.ts'

interface Move {
  isRunning: boolean
  /** It is there once the other browser has been read. */
  report?: MoveReport
  error?: string
}

/** The latest import. It goes on when its dialog is closed. */
export const useMove = create<Move>(() => ({ isRunning: false }))

export function forgetEndedMove(): void {
  if (!useMove.getState().isRunning) useMove.setState({ report: undefined, error: undefined })
}

export async function startMove(order: CommandInput<'importFromBrowser'>): Promise<void> {
  if (useMove.getState().isRunning) return
  useMove.setState({ isRunning: true }, true)
  const stopListening = window.errand.on('moveProgress', (report) => useMove.setState({ report }))
  const end = await window.errand.call('importFromBrowser', order).then(
    (report) => ({ report }),
    (error: unknown) => ({ error: messageOf(error) }),
  )
  stopListening()
  useMove.setState({ isRunning: false, ...end }, true)
  if (useOverlay.getState().overlay?.name === 'moveIn') return
  if ('error' in end) toast(end.error, { isFailure: true })
  else toast('The import has finished', { action: { label: 'Show', run: () => openOverlay({ name: 'moveIn' }) } })
}
