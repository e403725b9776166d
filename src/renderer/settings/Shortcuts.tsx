import type { ReactNode } from 'react'
import { MENUS } from '../../shared/browser/app-commands.ts'
import { shortcutOf } from '../commands/app-commands.ts'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

export function Shortcuts(): ReactNode {
  return Object.entries(MENUS).map(([menu, groups]) => (
    <SettingsSection key={menu} title={menu}>
      <ul className="list shortcuts">
        {groups
          .flat()
          .filter((command) => !command.unlisted && shortcutOf(command))
          .map((command) => (
            <li key={command.label} className="list-row">
              <span className="grow">{command.label}</span>
              <kbd>{shortcutOf(command)}</kbd>
            </li>
          ))}
      </ul>
    </SettingsSection>
  ))
}
