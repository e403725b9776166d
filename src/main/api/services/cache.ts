import { ActionCaches } from '../../page/locate/cache/caches.ts'
import { CacheStore } from '../../store/cache-store.ts'
import type { ModelServices } from './models.ts'

export interface CacheServices extends ModelServices {
  caches: ActionCaches
}

export function cacheServices(earlier: ModelServices): CacheServices {
  return { ...earlier, caches: new ActionCaches(new CacheStore(earlier.database)) }
}
