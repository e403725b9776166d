import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { app } from 'electron'
import { z } from 'zod'
import { messageOf } from '../../../shared/text/strings.ts'
import { command, none } from '../command.ts'
import { mcpClients, type McpClient } from '../mcp-clients/clients.ts'
import { serverEntry } from '../mcp-clients/server-entry.ts'

/** `outdated` means that the entry no longer starts this Errand, as after the app has moved. */
export type McpClientState = { name: string } & (
  { state: 'missing' | 'unconnected' | 'connected' | 'outdated' } | { state: 'unreadable'; problem: string }
)

// The parsers are large, and few starts need them.
const settingsFile = (): Promise<typeof import('../mcp-clients/settings-file.ts')> =>
  import('../mcp-clients/settings-file.ts')

/** What the user has added to the entry, such as a timeout or a variable, stays. */
function entryFor({ namesTransport }: McpClient, old: Record<string, unknown> = {}): Record<string, unknown> {
  const { env, ...launch } = serverEntry(app.getAppPath())
  const variables = { ...(old.env as object | undefined), ...env }
  const hasVariables = Object.keys(variables).length > 0
  return { ...old, ...(namesTransport && { type: 'stdio' }), ...launch, ...(hasVariables && { env: variables }) }
}

async function stateOf(client: McpClient): Promise<McpClientState> {
  const { name, folder } = client
  if (!existsSync(folder)) return { name, state: 'missing' }
  try {
    const entry = (await settingsFile()).entryIn(client)
    if (!entry) return { name, state: 'unconnected' }
    return { name, state: isDeepStrictEqual(entry, entryFor(client, entry)) ? 'connected' : 'outdated' }
  } catch (error) {
    return { name, state: 'unreadable', problem: messageOf(error) }
  }
}

export function mcpClientCommands() {
  const clients = (): McpClient[] => mcpClients(app.getPath('appData'))
  const connection = z.object({ name: z.string(), isOn: z.boolean() })
  return {
    listMcpClients: command('window', none, () => Promise.all(clients().map(stateOf))),
    connectMcpClient: command('window', connection, async ({ name, isOn }) => {
      const client = clients().find((each) => each.name === name && existsSync(each.folder))
      if (!client) throw new Error(`${name} was not found on this computer. Start it once, and try again.`)
      const { entryIn, setEntryIn } = await settingsFile()
      setEntryIn(client, isOn ? entryFor(client, entryIn(client)) : undefined)
    }),
  }
}
