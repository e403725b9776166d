import { z } from 'zod'
import type { Download, DownloadsSummary } from '../browser/download.ts'
import type { Inspection } from '../browser/inspection.ts'
import { SITE_FEATURES, type SitePermission } from '../browser/questions.ts'
import { COLOURS, LONGEST_NAME, type ArchivedSpace, type Box, type Profile, type SpaceState } from '../browser/space.ts'
import { none, space, tab } from './ids.ts'

/** With no id, a command means the active one. */
const someSpace = space.partial()
const someTab = tab.partial()
const step = z.object({ by: z.literal([1, -1]) })
const name = z
  .string()
  .trim()
  .min(1, 'Give it a name.')
  .max(LONGEST_NAME, `A name has at most ${LONGEST_NAME} characters.`)
const profile = z.object({ profileId: z.string() })
const download = z.object({ downloadId: z.string() })
const permission = profile.extend({ origin: z.string(), feature: z.enum(SITE_FEATURES) })

export const spaceCommands = {
  newSpace: z.object({ profileId: z.string().optional(), signedOut: z.boolean().optional() }).optional(),
  showSpace: space,
  cycleSpace: step,
  /** Stops whatever agent is working there, and archives the pages. */
  closeSpace: someSpace,
  /** Any of these makes a finished task's Space one that the user keeps. */
  editSpace: space.extend({ name: name.optional(), colour: z.enum(COLOURS).optional() }),
  /** To the place that the other Space has now. */
  moveSpace: space.extend({ toSpaceId: z.string() }),
  archiveFinished: none,
  listArchive: none,
  reopenSpace: space,
  deleteArchived: space,
  /** A small data URL of the Space's active tab. */
  getThumbnail: space,

  addProfile: z.object({ name }),
  renameProfile: profile.extend({ name }),
  /** With its Spaces, cookies and site data. */
  deleteProfile: profile,
}

export const tabCommands = {
  /** Opens in the active Space, or in the user's first Space when an agent controls the active one. */
  newTab: z.object({ address: z.string().optional(), inBackground: z.boolean().optional() }),
  showTab: tab,
  cycleTab: step,
  /** Counts from 0 in the active Space. -1 is the last tab. */
  showTabAt: z.object({ index: z.int() }),
  closeTab: someTab,
  /** Leaves the pinned ones too. */
  closeOtherTabs: tab,
  /** To the end of the Space, unless `index` is given. */
  moveTab: tab.extend({ spaceId: z.string(), index: z.int().min(0).optional() }),
  sleepTab: tab,
  /** Brings back the tab or the Space that was closed last. */
  reopenClosed: none,
  duplicateTab: someTab,
  togglePinned: someTab,
  toggleMuted: someTab,
  copyAddress: someTab,
  getIcon: z.object({ key: z.string() }),
}

export const pageCommands = {
  /** Loads a URL or a search in the active tab. */
  openAddress: z.object({ address: z.string() }),
  travel: z.object({ to: z.enum(['back', 'forward', 'reload', 'hardReload', 'stop']) }),
  zoom: z.object({ to: z.enum(['in', 'out', 'reset']) }),
  /** An empty text ends the search. */
  findInPage: z.object({ text: z.string() }),
  findNext: step,
  focusPage: none,
  print: none,
  savePdf: none,
  toggleFullScreen: none,
  toggleDevTools: none,
  /** Opens a part of the interface and moves the focus there. */
  reveal: z.object({ part: z.enum(['find', 'overview', 'downloads', 'spaceEditor']) }),
  /** Reads the active tab as an agent would. */
  inspect: none,

  answerQuestion: tab.extend({
    questionId: z.string(),
    reply: z.object({ agreed: z.boolean(), text: z.string().optional(), password: z.string().optional() }).optional(),
  }),
  /** For the active tab's blocked popup. */
  allowPopup: z.object({ always: z.boolean() }),

  /** Where the native page view goes. `null` hides it, as anything drawn over that area needs. */
  placePage: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).nullable(),
  /** A data URL of the page as it shows now. */
  getStill: none,
}

export const browsingCommands = {
  ...spaceCommands,
  ...tabCommands,
  ...pageCommands,

  listSitePermissions: none,
  setSitePermission: permission.extend({ allowed: z.boolean() }),
  forgetSitePermission: permission,

  listDownloads: none,
  cancelDownload: download,
  openDownload: download,
  showDownload: download,
  /** Empties the list. The files stay. */
  clearDownloads: none,
}

export interface BrowsingResults {
  inspect: Inspection
  getStill: string | undefined
  getThumbnail: string | undefined
  getIcon: string | undefined
  listArchive: ArchivedSpace[]
  listSitePermissions: SitePermission[]
  listDownloads: Download[]
}

export interface BrowsingState {
  spaces: SpaceState[]
  activeSpaceId: string
  profiles: Profile[]
  downloads: DownloadsSummary
}

export interface BrowsingNotices {
  reveal: z.infer<typeof browsingCommands.reveal>['part']
  found: { current: number; matches: number }
  /** Something chosen from a page's own menu went wrong. */
  pageFailure: string
  /** The active Space's tab while an agent controls it, as a data URL. */
  picture: { tabId: string; url: string }
  /** The element that an agent is acting on, in its tab's CSS pixels. */
  aim: { tabId: string; box: Box }
}
