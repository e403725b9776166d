import { useEffect, useState } from 'react'
import type { CommandResult } from '../../shared/bridge.ts'
import { attempt } from '../state/commands.ts'

type List = 'listArchive' | 'listDownloads' | 'listSitePermissions'

/** A list that is too long for the window's state. It is fetched again when `version` changes, and after `change`. */
export function useFetched<Name extends List>(
  name: Name,
  version?: unknown,
): [list: CommandResult<Name> | undefined, change: (work: () => Promise<unknown>) => void] {
  const [list, setList] = useState<CommandResult<Name>>()
  const [changes, setChanges] = useState(0)
  useEffect(() => {
    let isCurrent = true
    attempt(async () => {
      const fetched = await window.errand.call<List>(name, undefined)
      if (isCurrent) setList(fetched as CommandResult<Name>)
    })
    return () => void (isCurrent = false)
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- They are what makes the list stale.
  }, [name, version, changes])
  return [list, (work) => attempt(() => work().finally(() => setChanges((count) => count + 1)))]
}
