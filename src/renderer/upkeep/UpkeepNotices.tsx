import { useEffect } from 'react'
import type { UpdateState } from '../../shared/bridge.ts'
import { toast } from '../state/toast.ts'
import { openScreen, useAppState } from '../state/window.ts'

/** An update that is on its way is news only once it has arrived, or has failed to. */
function newsOf({ found, installation }: UpdateState): string | undefined {
  if (installation?.kind === 'ready') return `Errand ${installation.version} is ready to install.`
  if (installation?.kind === 'failed') return `Errand ${installation.version} could not be installed.`
  return !installation && found?.kind === 'newer' ? `Errand ${found.version} is out.` : undefined
}

export function UpkeepNotices(): null {
  const news = useAppState(({ update }) => newsOf(update))
  const setAside = useAppState((state) => state.setAside)
  useEffect(() => {
    if (news) toast(news, { action: { label: 'Show', run: () => openScreen('settings', 'about') } })
  }, [news])
  useEffect(() => {
    if (setAside)
      toast(`Errand's records were damaged. It restored what it could read, and kept the original as ${setAside}.`, {
        isFailure: true,
      })
  }, [setAside])
  return null
}
