import { Monitor, Moon, Sun, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Theme } from '../../shared/bridge.ts'
import { SEARCH_ENGINES, type SearchEngine } from '../../shared/browser/search-engines.ts'
import { send } from '../commands/send.ts'
import { useAppState } from '../state/window.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { Select } from '../ui/controls/Select.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'
import { DownloadFolder } from './DownloadFolder.tsx'

const THEMES: { theme: Theme; label: string; icon: LucideIcon }[] = [
  { theme: 'system', label: 'System', icon: Monitor },
  { theme: 'light', label: 'Light', icon: Sun },
  { theme: 'dark', label: 'Dark', icon: Moon },
]
const ENGINES = Object.entries(SEARCH_ENGINES).map(([value, { name }]) => ({
  value: value as SearchEngine,
  label: name,
}))

export function General(): ReactNode {
  const chosen = useAppState((state) => state.theme)
  const engine = useAppState((state) => state.searchEngine)
  return (
    <>
      <SettingsSection title="Appearance" description="Sites that have a dark look follow this too.">
        <div className="themes" role="radiogroup" aria-label="Theme">
          {THEMES.map(({ theme, label, icon: Icon }) => (
            <label key={theme} className="card">
              <input
                type="radio"
                name="theme"
                checked={theme === chosen}
                onChange={() => send('chooseTheme', { theme })}
              />
              <Icon /> {label}
            </label>
          ))}
        </div>
      </SettingsSection>
      <SettingsSection title="Search">
        <ul className="list">
          <ListRow title="Search engine" detail="Nothing that you type is sent to it until you press Enter.">
            <Select
              label="Search engine"
              value={engine}
              options={ENGINES}
              onChange={(value) => send('chooseSearchEngine', { engine: value })}
            />
          </ListRow>
        </ul>
      </SettingsSection>
      <DownloadFolder />
    </>
  )
}
