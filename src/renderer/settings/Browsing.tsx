import type { ReactNode } from 'react'
import { useFetched } from '../commands/queries.ts'
import { send } from '../commands/send.ts'
import { toggleBookmarksBar, useLayout } from '../state/layout.ts'
import { useAppState } from '../state/window.ts'
import { Select } from '../ui/controls/Select.tsx'
import { Switch } from '../ui/controls/Switch.tsx'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard' })

function SpellingRow(): ReactNode {
  const { isOn, language, languages } = useAppState((state) => state.spelling)
  const options = languages
    .map((value) => ({ value, label: LANGUAGE_NAMES.of(value) ?? value }))
    .toSorted((a, b) => a.label.localeCompare(b.label))
  const download = languages.length > 0 ? 'The dictionary is downloaded from Google. ' : ''
  return (
    <>
      <ListRow title="Check spelling in pages" detail={`${download}What you type stays on this computer.`}>
        <Switch
          label="Check spelling in pages"
          checked={isOn}
          onChange={(on) => send('chooseSpelling', { isOn: on, language })}
        />
      </ListRow>
      {isOn && languages.length > 0 && (
        <ListRow title="Spelling language">
          <Select
            label="Spelling language"
            value={language}
            options={options}
            onChange={(value) => send('chooseSpelling', { isOn, language: value })}
          />
        </ListRow>
      )}
    </>
  )
}

export function Browsing(): ReactNode {
  const hasBar = useLayout((layout) => layout.bookmarksBar)
  const [isDefault, change] = useFetched('isDefaultBrowser', undefined)
  return (
    <SettingsSection title="Browsing">
      <ul className="list">
        <ListRow
          title="Default browser"
          detail={
            isDefault
              ? 'Links from other applications open in Errand.'
              : 'Open links from other applications in Errand.'
          }
        >
          {!isDefault && (
            <button
              className="button"
              onClick={() => change(() => window.errand.call('becomeDefaultBrowser', undefined))}
            >
              Make default
            </button>
          )}
        </ListRow>
        <ListRow title="Bookmarks bar" detail="It shows once you have a bookmark.">
          <Switch label="Show the bookmarks bar" checked={hasBar} onChange={toggleBookmarksBar} />
        </ListRow>
        <SpellingRow />
      </ul>
    </SettingsSection>
  )
}
