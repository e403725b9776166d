import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { useFetched } from '../../commands/queries.ts'
import { send } from '../../commands/send.ts'
import { useAppState } from '../../state/window.ts'
import { EmptyState } from '../../ui/screens/EmptyState.tsx'
import { Screen } from '../../ui/screens/Screen.tsx'
import { DownloadRow } from './DownloadRow.tsx'

export function Downloads(): ReactNode {
  const revision = useAppState((state) => state.downloads.revision)
  const [downloads] = useFetched('listDownloads', undefined, revision)
  const clear = downloads?.some(({ state }) => state !== 'running') && (
    <button className="button" title="The files stay where they are" onClick={() => send('clearDownloads', undefined)}>
      Clear list
    </button>
  )
  return (
    <Screen title="Downloads" actions={clear}>
      {downloads?.length === 0 ? (
        <EmptyState icon={Download} title="No downloads">
          Files that you or your tasks download are listed here.
        </EmptyState>
      ) : (
        <ul className="list">
          {downloads?.map((download) => (
            <DownloadRow key={download.id} download={download} />
          ))}
        </ul>
      )}
    </Screen>
  )
}
