import type { ReactNode } from 'react'
import type { Permission } from '../../shared/pause.ts'
import { send } from '../state/commands.ts'
import { ListRow } from '../ui/ListRow.tsx'
import { SettingsSection } from '../ui/SettingsSection.tsx'

const ALLOWS = { submit: 'May save changes', send: 'May send and publish', delete: 'May delete', reads: 'Only reads:' }

export function Permissions({ permissions }: { permissions: Permission[] }): ReactNode {
  const summary =
    permissions.length > 0 ? 'Errand does not ask about these.' : 'None yet. An approval can be remembered for a site.'
  return (
    <SettingsSection title="Remembered permissions" description={`${summary} It always asks before a payment.`}>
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
      </ul>
    </SettingsSection>
  )
}
