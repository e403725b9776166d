import type { ReactNode } from 'react'
import { useOverlay } from '../state/overlay.ts'
import { onDemand } from '../ui/onDemand.tsx'
import { Palette } from './Palette.tsx'

const ClearData = onDemand(async () => (await import('../library/ClearData.tsx')).ClearData)

/** The palette is not loaded lazily, since the first keys typed into it would be lost. */
export function Overlays(): ReactNode {
  const overlay = useOverlay((store) => store.overlay)
  if (overlay?.name === 'palette') return <Palette />
  return overlay?.name === 'clearData' && <ClearData site={overlay.site} />
}
