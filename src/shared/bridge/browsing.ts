import { z } from 'zod'
import type { Inspection } from '../inspection.ts'
import type { Box, SpaceState } from '../space.ts'
import { none, space, tab } from './ids.ts'

export const browsingCommands = {
  newSpace: none,
  showSpace: space,
  /** Stops whatever agent is working there. */
  closeSpace: space,
  /** Opens in the active Space, or in the user's first Space when an agent controls the active one. */
  newTab: z.object({ address: z.string().optional() }),
  showTab: tab,
  closeTab: tab,
  /** Loads a URL or a search in the active tab. */
  openAddress: z.object({ address: z.string() }),
  travel: z.object({ to: z.enum(['back', 'forward', 'reload', 'stop']) }),
  /** Reads the active tab as an agent would. */
  inspect: none,
  /** Where the native page view goes. `null` hides it, as anything drawn over that area needs. */
  placePage: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).nullable(),
}

export interface BrowsingResults {
  inspect: Inspection
}

export interface BrowsingState {
  spaces: SpaceState[]
  activeSpaceId: string
}

export interface BrowsingNotices {
  /** The active Space's tab while an agent controls it, as a data URL. */
  picture: { tabId: string; url: string }
  /** The element that an agent is acting on, in its tab's CSS pixels. */
  aim: { tabId: string; box: Box }
}
