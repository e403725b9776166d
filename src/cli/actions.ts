import type { ActionManifest } from '../shared/protocol.ts'

export const ACTIONS = JSON.parse(ERRAND_ACTIONS) as ActionManifest[]
