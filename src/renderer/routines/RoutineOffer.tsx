import type { ReactNode } from 'react'

export function RoutineOffer(_props: { text: string }): ReactNode {
  return null
}
