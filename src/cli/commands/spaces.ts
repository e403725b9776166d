import { Client } from '../connection/client.ts'
import { UsageError } from '../syntax/arguments.ts'
import type { CommandLine } from '../syntax/command-line.ts'
import { withDataAsJson, type Printable } from '../terminal/output.ts'

export async function closeSpace({ options }: CommandLine): Promise<Printable> {
  const client = await Client.ifRunning()
  if (!client) return { status: 'done', text: 'Errand is not running, so no Space is open.' }
  const space = options.space as string | undefined
  return client.call({ method: 'closeOutsideSpace', space }).finally(() => client.close())
}

export async function cacheCommand({ values, options }: CommandLine): Promise<Printable> {
  const verb = values.join(' ') || 'stats'
  if (!['stats', 'list', 'clear'].includes(verb))
    throw new UsageError('Write errand cache stats, errand cache list or errand cache clear.')
  const { space, site } = options as Record<string, string | undefined>
  if (verb === 'clear') return withDataAsJson(await Client.once({ method: 'clearCache', space, site }))
  return withDataAsJson(await Client.once({ method: 'listCache', space, site, asTotals: verb === 'stats' }))
}
