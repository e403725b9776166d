import type { ActionManifest } from '../shared/socket/protocol.ts'

export const ACTIONS = JSON.parse(ERRAND_ACTIONS) as ActionManifest[]
