import { Footprints } from 'lucide-react'
import type { ReactNode } from 'react'

export function Logo(): ReactNode {
  return (
    <div className="logo">
      <Footprints />
    </div>
  )
}
