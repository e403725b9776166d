import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'

export function Routines(_props: { state: WindowState }): ReactNode {
  return null
}
