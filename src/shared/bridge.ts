// What the main process sends to the window. The commands that go the other way are in commands.ts.
import type { DownloadsSummary, DownloadWarning } from './browser/download.ts'
import type { Bookmark, ShownAddress } from './browser/library.ts'
import type { FillOffer, OfferSettings, SavedLogin, SaveOffer } from './browser/login.ts'
import type { MoveReport } from './browser/moving-in.ts'
import type { SearchEngine } from './browser/search-engines.ts'
import type { Box, Profile, SpaceState } from './browser/space.ts'
import type { ModelState } from './model.ts'
import type { RoutineSummary } from './routines/routine.ts'
import type { TeachingState } from './routines/teaching.ts'
import type { TabChoice } from './tasks/asked-tab.ts'
import type { Pause, Permission } from './tasks/pause.ts'
import type { Receipt } from './tasks/receipt.ts'
import type { TaskSettings } from './tasks/settings.ts'
import type { TaskEvent, TaskSummary } from './tasks/task.ts'

export const THEMES = ['system', 'light', 'dark'] as const
export type Theme = (typeof THEMES)[number]

/** The parts of the interface that the main process can open. */
export const PANELS = ['find', 'overview', 'downloads', 'spaceEditor'] as const

export interface PracticeErrand {
  title: string
  text: string
}

export type Installation = { version: string } & (
  { kind: 'downloading' | 'ready' | 'installing' } | { kind: 'failed'; reason: string }
)

export interface UpdateState {
  version: string
  /** False in a checkout or an npm install, which have no releases to ask. */
  canCheck: boolean
  /** Missing for a copy that no installer put in place. */
  canInstall?: 'atQuit' | 'withPassword'
  isOn: boolean
  installs: boolean
  installation?: Installation
  /** How the latest check ended. */
  found?: { kind: 'current' } | { kind: 'newer'; version: string; url: string } | { kind: 'failed'; reason: string }
}

export interface Spelling {
  isOn: boolean
  language: string
  /** Empty where the system's own checker picks the language. */
  languages: string[]
}

export interface WindowState {
  spaces: SpaceState[]
  activeSpaceId: string
  /** The latest receipts of the active Space, if it is an outside agent's. */
  outsideReceipts: Receipt[]
  profiles: Profile[]
  downloads: DownloadsSummary
  downloadWarning?: DownloadWarning
  /** The active tab's address, and its bookmark if it has one. */
  address?: ShownAddress
  bookmark?: Bookmark
  /** It rises whenever history or bookmarks change. */
  libraryVersion: number
  /** The latest tasks, newest first. */
  tasks: TaskSummary[]
  /** The user's own by name, then the practice routines. */
  routines: RoutineSummary[]
  teaching?: TeachingState
  /** Everything that is waiting for the user, oldest first. */
  pauses: Pause[]
  permissions: Permission[]
  logins: SavedLogin[]
  offerSettings: OfferSettings
  /** What the password manager offers in the active tab. */
  saveOffer?: SaveOffer
  fillOffer?: FillOffer
  model: ModelState
  taskSettings: TaskSettings
  searchEngine: SearchEngine
  theme: Theme
  spelling: Spelling
  /** False until the user has left the first-run screen. */
  welcomed: boolean
  update: UpdateState
  practice: { url: string; errands: PracticeErrand[] }
  /** The JSON that an MCP client's settings need, and the path of the skill file. */
  outsideAgents: { mcpConfig: string; skillPath: string }
  /** True on the fallback Electron, where only local pages open. */
  localPagesOnly: boolean
  /** Where a damaged database was put at this start. */
  setAside?: string
}

export interface Notices {
  state: WindowState
  taskEvent: { taskId: string; event: TaskEvent }
  /** The user clicked a run's notification. */
  showTask: { taskId: string }
  showRoutine: { routineId: string }
  /** Another application opened a link, which no screen should cover. */
  showPage: undefined
  /** A command was chosen in the application menu, or by its keys. */
  appCommand: { label: string; isFromPage: boolean }
  focus: 'address' | 'composer'
  /** The user chose to ask about a page or a selection, in the page's context menu. */
  askAbout: TabChoice
  reveal: (typeof PANELS)[number]
  /** How far an import from another browser has come. */
  moveProgress: MoveReport
  found: { current: number; matches: number }
  /** Something that was chosen from a page's context menu went wrong. */
  pageFailure: string
  /** A picture of the active tab while an agent controls it, as a data URL. */
  picture: { tabId: string; url: string }
  /** The element that an agent is acting on, in its tab's CSS pixels. */
  aim: { tabId: string; box: Box }
}
