import type { ReactNode } from 'react'
import { send } from '../commands/send.ts'
import { useAppState } from '../state/window.ts'
import { Switch } from '../ui/controls/Switch.tsx'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

export function OfferSettings(): ReactNode {
  const { isOn, never } = useAppState((state) => state.offerSettings)
  return (
    <SettingsSection title="After you sign in">
      <ul className="list">
        <ListRow title="Offer to save passwords" detail="Never in a signed-out Space.">
          <Switch
            label="Offer to save passwords"
            checked={isOn}
            onChange={(on) => send('changeOfferSettings', { isOn: on, never })}
          />
        </ListRow>
        {never.map((origin) => (
          <ListRow key={origin} title={origin} detail="Never offered on this site">
            <button
              className="button"
              aria-label={`Offer again on ${origin}`}
              onClick={() => send('changeOfferSettings', { isOn, never: never.filter((other) => other !== origin) })}
            >
              Offer again
            </button>
          </ListRow>
        ))}
      </ul>
    </SettingsSection>
  )
}
