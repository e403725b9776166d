import { z } from 'zod'
import type { Inspection } from '../inspection.ts'
import type { Box, SpaceState } from '../space.ts'
import { none, space, tab } from './ids.ts'

/** With no id, a command means the active one. */
const someSpace = space.partial()
const someTab = tab.partial()
const step = z.object({ by: z.literal([1, -1]) })

export const browsingCommands = {
  newSpace: z.object({ profileId: z.string().optional(), signedOut: z.boolean().optional() }).optional(),
  showSpace: space,
  cycleSpace: step,
  /** Stops whatever agent is working there. */
  closeSpace: someSpace,

  /** Opens in the active Space, or in the user's first Space when an agent controls the active one. */
  newTab: z.object({ address: z.string().optional(), inBackground: z.boolean().optional() }),
  showTab: tab,
  cycleTab: step,
  /** Counts from 0 in the active Space. -1 is the last tab. */
  showTabAt: z.object({ index: z.int() }),
  closeTab: someTab,
  /** Brings back the tab or the Space that was closed last. */
  reopenClosed: none,
  duplicateTab: someTab,
  togglePinned: someTab,
  toggleMuted: someTab,
  copyAddress: someTab,

  /** Loads a URL or a search in the active tab. */
  openAddress: z.object({ address: z.string() }),
  travel: z.object({ to: z.enum(['back', 'forward', 'reload', 'hardReload', 'stop']) }),
  zoom: z.object({ to: z.enum(['in', 'out', 'reset']) }),
  findNext: step,
  print: none,
  savePdf: none,
  toggleFullScreen: none,
  toggleDevTools: none,
  /** Opens a part of the interface and moves the focus there. */
  reveal: z.object({ part: z.enum(['find', 'overview', 'downloads', 'spaceEditor']) }),
  /** Reads the active tab as an agent would. */
  inspect: none,

  /** Where the native page view goes. `null` hides it, as anything drawn over that area needs. */
  placePage: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).nullable(),
  /** A data URL of the page as it shows now. */
  getStill: none,
}

export interface BrowsingResults {
  inspect: Inspection
  getStill: string | undefined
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
