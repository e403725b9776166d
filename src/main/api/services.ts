import type { TaskRunner } from '../agent/task-runner.ts'
import type { Gate } from '../gate/gate.ts'
import type { Pauses } from '../gate/pauses.ts'
import type { Permissions } from '../gate/permissions.ts'
import type { Models } from '../models/models.ts'
import type { Spaces } from '../spaces/spaces.ts'
import type { LoginStore } from '../store/login-store.ts'
import type { Settings } from '../store/settings.ts'
import type { TaskLog } from '../tasks/task-log.ts'

/** What the window and the socket both work with. */
export interface Services {
  spaces: Spaces
  gate: Gate
  pauses: Pauses
  permissions: Permissions
  logins: LoginStore
  log: TaskLog
  runner: TaskRunner
  models: Models
  settings: Settings
}
