import { z } from 'zod'
import { none } from './ids.ts'

export const upkeepCommands = {
  setUpdateCheck: z.object({ isOn: z.boolean() }),
  checkForUpdate: none,
}

export interface UpdateState {
  version: string
  /** False in a checkout or an npm install, which have no releases to ask. */
  canCheck: boolean
  isOn: boolean
  /** How the latest check ended. */
  found?: { kind: 'current' } | { kind: 'newer'; version: string; url: string } | { kind: 'failed'; reason: string }
}

export interface UpkeepState {
  update: UpdateState
  /** Where a damaged database was put at this start. */
  setAside?: string
}
