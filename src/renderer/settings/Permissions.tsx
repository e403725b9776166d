import type { ReactNode } from 'react'
import type { Permission } from '../../shared/pause.ts'
import { send } from '../state/commands.ts'

const ALLOWS = { submit: 'May save changes', send: 'May send and publish', delete: 'May delete', reads: 'Only reads:' }

export function Permissions({ permissions }: { permissions: Permission[] }): ReactNode {
  return (
    <section className="stack" aria-label="Remembered permissions">
      <h2>Remembered permissions</h2>
      <p className="hint">
        {permissions.length > 0
          ? 'Errand does not ask about these.'
          : 'None yet. An approval can be remembered for a site.'}{' '}
        It always asks before a payment.
      </p>
      <ul className="stack">
        {permissions.map((permission) => (
          <li key={JSON.stringify(permission)} className="card row">
            <div className="grow">
              <p>
                <bdi>{permission.origin}</bdi>
              </p>
              <p className="hint">
                {ALLOWS[permission.kind]} {permission.signature.replace(permission.origin, '')}
              </p>
            </div>
            <button className="button" onClick={() => send('revokePermission', permission)}>
              Revoke
            </button>
          </li>
        ))}
      </ul>
    </section>
  )
}
