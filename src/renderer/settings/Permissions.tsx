import type { ReactNode } from 'react'
import { send } from '../commands/send.ts'
import { useAppState } from '../state/window.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

const ALLOWS = {
  submit: 'May make ordinary changes',
  send: 'May send and publish',
  delete: 'May delete',
  run: 'May run code and commands',
  reads: 'Only reads:',
}

export function Permissions(): ReactNode {
  const permissions = useAppState((state) => state.permissions)
  return (
    <SettingsSection
      title="Remembered permissions"
      description="What agents may do without asking you. They always ask before they pay, change access or upload a file that you did not attach."
    >
      <ul className="list">
        {permissions.map((permission) => (
          <ListRow
            key={JSON.stringify(permission)}
            title={permission.origin}
            detail={`${ALLOWS[permission.kind]} ${permission.signature.replace(permission.origin, '')}`}
          >
            <button className="button" onClick={() => send('revokePermission', permission)}>
              Revoke
            </button>
          </ListRow>
        ))}
        {permissions.length === 0 && (
          <ListRow title="None yet" detail="Choose “Always on this site” on an approval card to add one." />
        )}
      </ul>
    </SettingsSection>
  )
}
