import { browsingServices } from './services/browsing.ts'
import { cacheServices } from './services/cache.ts'
import type { CoreServices } from './services/core.ts'
import { libraryServices } from './services/library.ts'
import { modelServices } from './services/models.ts'
import { routineServices, type RoutineServices } from './services/routines.ts'
import { safetyServices } from './services/safety.ts'
import { taskServices } from './services/tasks.ts'

/** What the window and the socket both work with. */
export type Services = RoutineServices

/** Each feature adds its services to those before it. Electron must be ready. */
export function startServices(core: CoreServices): Services {
  const browser = libraryServices(safetyServices(browsingServices(core)))
  return routineServices(taskServices(cacheServices(modelServices(browser))))
}
