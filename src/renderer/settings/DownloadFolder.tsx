import type { ReactNode } from 'react'
import { useFetched } from '../commands/queries.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

export function DownloadFolder(): ReactNode {
  const [folder, change] = useFetched('getDownloadFolder', undefined)
  const choose = (): void => change(() => window.errand.call('chooseDownloadFolder', undefined))
  const detail = folder?.missing ? `${folder.path}, because ${folder.missing} is out of reach` : folder?.path
  return (
    <SettingsSection title="Downloads">
      <ul className="list">
        <ListRow title="Download folder" detail={detail}>
          <button className="button" aria-label="Change the download folder" onClick={choose}>
            Change…
          </button>
        </ListRow>
      </ul>
    </SettingsSection>
  )
}
