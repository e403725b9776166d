import { useEffect } from 'react'
import { toast } from '../state/toast.ts'
import { openScreen, useAppState } from '../state/window.ts'

export function UpkeepNotices(): null {
  const newer = useAppState(({ update: { found } }) => (found?.kind === 'newer' ? found.version : undefined))
  const setAside = useAppState((state) => state.setAside)
  useEffect(() => {
    if (newer)
      toast(`Errand ${newer} is out.`, { action: { label: 'Show', run: () => openScreen('settings', 'about') } })
  }, [newer])
  useEffect(() => {
    if (setAside)
      toast(`Errand's records were damaged. It restored what it could read, and kept the original as ${setAside}.`, {
        isFailure: true,
      })
  }, [setAside])
  return null
}
