import { z } from 'zod'
import type { SavedLogin } from '../browser/login.ts'
import { REMEMBERED_RISKS, type Pause, type Permission } from '../tasks/pause.ts'
import { space } from './ids.ts'

const pause = z.object({ pauseId: z.string() })

export const safetyCommands = {
  approve: pause.extend({ remember: z.enum(['task', 'site', 'reads']).optional() }),
  deny: pause.extend({ note: z.string() }),
  reply: pause.extend({ text: z.string() }),
  /** Gives the user an agent's Space and shows it. A waiting approval is withdrawn. */
  takeOver: space,
  /** Also ends a handover pause. */
  handBack: space,

  revokePermission: z.object({
    origin: z.string(),
    kind: z.enum([...REMEMBERED_RISKS, 'reads']),
    signature: z.string(),
  }),
  saveLogin: z.object({
    site: z.string(),
    username: z.string().trim().min(1, 'Give the user name.'),
    password: z.string().min(1, 'Give the password.'),
  }),
  removeLogin: z.object({ id: z.number() }),
}

export interface SafetyState {
  /** Everything that is waiting for the user, oldest first. */
  pauses: Pause[]
  permissions: Permission[]
  logins: SavedLogin[]
}
