import type { MainWindow } from '../browser/window/main-window.ts'
import { appCommands } from './commands/app.ts'
import { blockingCommands } from './commands/blocking.ts'
import { cacheCommands } from './commands/cache.ts'
import { detailCommands } from './commands/details.ts'
import { fileCommands } from './commands/files.ts'
import { libraryCommands } from './commands/library.ts'
import { loginCommands } from './commands/logins.ts'
import { mcpClientCommands } from './commands/mcp-clients.ts'
import { modelCommands } from './commands/models.ts'
import { movingInCommands } from './commands/moving-in.ts'
import { outsideAgentCommands } from './commands/outside-agents.ts'
import { pageCommands } from './commands/page.ts'
import { routineCommands } from './commands/routines.ts'
import { safetyCommands } from './commands/safety.ts'
import { settingCommands } from './commands/settings.ts'
import { spaceCommands } from './commands/spaces.ts'
import { tabCommands } from './commands/tabs.ts'
import { limitCommands } from './commands/limits.ts'
import { taskCommands } from './commands/tasks.ts'
import { watchCommands } from './commands/watches.ts'
import { teachingCommands } from './commands/teaching.ts'
import type { Services } from './services.ts'
import type { WindowServices } from './window/services.ts'

function windowlessCommands(services: Services, main: MainWindow | undefined) {
  return {
    ...appCommands(services, main),
    ...cacheCommands(services),
    ...outsideAgentCommands(services),
    ...routineCommands(services),
    ...taskCommands(services),
    ...limitCommands(services),
  }
}

function windowedCommands(services: Services, window: WindowServices) {
  const { main } = window
  return {
    ...blockingCommands(services),
    ...detailCommands(services),
    ...fileCommands(services, main),
    ...libraryCommands(services, main),
    ...loginCommands(services, window),
    ...mcpClientCommands(),
    ...modelCommands(services, main),
    ...movingInCommands(services, main),
    ...pageCommands(services, main),
    ...safetyCommands(services),
    ...settingCommands(services, window),
    ...spaceCommands(services, main),
    ...watchCommands(services, main),
    ...tabCommands(services, main),
    ...teachingCommands(services, main),
  }
}

/** The clients' types are derived from this one, in shared/commands.ts. */
export type CommandTable = ReturnType<typeof windowlessCommands> & ReturnType<typeof windowedCommands>

/** Everything that the window and the socket can ask for. A headless app lacks the groups that need a window. */
export function commandTable(services: Services, window: WindowServices | undefined): Partial<CommandTable> {
  return { ...windowlessCommands(services, window?.main), ...(window && windowedCommands(services, window)) }
}
