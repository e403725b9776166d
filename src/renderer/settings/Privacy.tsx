import type { ReactNode } from 'react'
import { openOverlay } from '../state/overlay.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

export function Privacy(): ReactNode {
  return (
    <SettingsSection title="Browsing data" description="It is kept on this computer until you clear it.">
      <ul className="list">
        <ListRow title="Clear browsing data" detail="History, cookies, the cache and more, by time or by site.">
          <button className="button" onClick={() => openOverlay({ name: 'clearData' })}>
            Clear…
          </button>
        </ListRow>
      </ul>
    </SettingsSection>
  )
}
