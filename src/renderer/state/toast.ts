import { create } from 'zustand'

interface Toast {
  message: string
  isFailure?: boolean
  action?: { label: string; run: () => void }
}

const DURATION_MS = 7000

export const useToast = create<{ toast?: Toast }>(() => ({}))

let timer: number | undefined

export function dismissToast(): void {
  window.clearTimeout(timer)
  useToast.setState({ toast: undefined })
}

export function dismissFailure(): void {
  if (useToast.getState().toast?.isFailure) dismissToast()
}

/** Says briefly that something has happened. A failure stays until it is dismissed or replaced. */
export function toast(message: string, options: Omit<Toast, 'message'> = {}): void {
  window.clearTimeout(timer)
  useToast.setState({ toast: { message, ...options } })
  if (!options.isFailure) timer = window.setTimeout(dismissToast, DURATION_MS)
}
