import type { ReactNode } from 'react'
import { useOverlay } from '../state/overlay.ts'
import { onDemand } from '../ui/onDemand.tsx'
import { Palette } from './Palette.tsx'

const ClearData = onDemand(async () => (await import('../library/ClearData.tsx')).ClearData)
const MoveIn = onDemand(async () => (await import('../moving-in/MoveIn.tsx')).MoveIn)

/** The palette is not loaded lazily, since the first keys typed into it would be lost. */
export function Overlays(): ReactNode {
  const overlay = useOverlay((store) => store.overlay)
  if (overlay?.name === 'palette') return <Palette />
  if (overlay?.name === 'moveIn') return <MoveIn />
  return overlay?.name === 'clearData' && <ClearData site={overlay.site} />
}
