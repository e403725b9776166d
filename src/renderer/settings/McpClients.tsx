import { useCallback, useEffect, useState, type ReactNode } from 'react'
import type { CommandResult } from '../../shared/commands.ts'
import { attempt } from '../commands/send.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'

type Client = CommandResult<'listMcpClients'>[number]

const STATES = {
  missing: { detail: 'Not found on this computer', button: undefined },
  unconnected: { detail: 'Not connected', button: 'Connect' },
  connected: { detail: 'Connected. It finds Errand when it next starts.', button: 'Disconnect' },
  outdated: { detail: 'Its settings no longer fit this Errand.', button: 'Update' },
}

/** The assistants whose settings Errand can add itself to. */
export function McpClients(): ReactNode {
  const [clients, setClients] = useState<Client[]>([])
  const load = useCallback(async () => setClients(await window.errand.call('listMcpClients', undefined)), [])
  useEffect(() => attempt(load), [load])

  function toggle({ name, state }: Client): void {
    attempt(() => window.errand.call('connectMcpClient', { name, isOn: state !== 'connected' }).finally(load))
  }

  return (
    <ul className="list" aria-label="Assistants">
      {clients.map((client) => {
        const { detail, button } =
          client.state === 'unreadable' ? { detail: client.problem, button: undefined } : STATES[client.state]
        return (
          <ListRow key={client.name} title={client.name} detail={detail}>
            {button && (
              <button className="button" aria-label={`${button} ${client.name}`} onClick={() => toggle(client)}>
                {button}
              </button>
            )}
          </ListRow>
        )
      })}
    </ul>
  )
}
