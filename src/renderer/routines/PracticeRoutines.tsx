import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'

export function PracticeRoutines(_props: { state: WindowState; onStart?: () => void }): ReactNode {
  return null
}
