import type { cacheCommands } from '../../../shared/bridge/cache.ts'
import type { Services } from '../services.ts'
import type { WindowPart } from './part.ts'

export function cachePart({ caches }: Services): WindowPart<typeof cacheCommands> {
  return { commands: { listCache: () => caches.list(), clearCache: (filter) => void caches.forget(filter) } }
}
