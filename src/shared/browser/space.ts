import type { Question } from './questions.ts'

export interface Size {
  width: number
  height: number
}

/** An agent's tab has this many CSS pixels unless its agent sets a size, so that watching it never changes its layout. */
export const AGENT_VIEWPORT: Size = { width: 1280, height: 800 }

export interface Box extends Size {
  x: number
  y: number
}

export const DEFAULT_PROFILE = 'default'
/** Older ones are archived, unless something in them would be lost. */
export const MOST_FINISHED_SPACES = 5
export const LONGEST_NAME = 60
export const COLOURS = ['blue', 'green', 'orange', 'purple', 'teal', 'pink', 'yellow', 'red', 'grey'] as const
export type Colour = (typeof COLOURS)[number]

export interface Profile {
  id: string
  name: string
}

/** `local` is a page on this computer, or no page at all. */
export type Security = 'secure' | 'insecure' | 'local' | 'bad_certificate'

export interface TabState {
  id: string
  /** Empty in a new tab. */
  url: string
  title: string
  security: Security
  loading: boolean
  canGoBack: boolean
  canGoForward: boolean
  /** Why the page is not showing: Chromium's name for a network error, or `CRASHED`. */
  error?: string
  /** The key for `getIcon`. */
  icon?: string
  pinned: boolean
  /** It holds no page, and loads its address when it is next shown. */
  asleep: boolean
  audible: boolean
  muted: boolean
  zoom: number
  /** The oldest of the questions that wait for the user. */
  question?: Question & { id: string }
  /** The address of the last popup that this page was refused. */
  blockedPopup?: string
  /** The hosts of the ads and trackers that this page was kept from. */
  blockedHosts: string[]
  /** The host to which this page was not let send a message that an agent's input had caused. */
  heldBack?: string
}

export interface SpaceState {
  id: string
  name: string
  colour: Colour
  profileId: string
  signedOut: boolean
  /** Whose Space it is: a task's, an outside agent's (CLI or MCP), or the user's own. */
  owner: 'user' | 'task' | 'outside'
  /** True while the user holds an agent's Space. The agent then neither acts nor sees. */
  takenOver: boolean
  /** True while an outside agent's action is under way. */
  busy: boolean
  /** The size of its tabs while an agent has them, if the agent has set one. */
  viewport?: Size
  /** When its task ended. Such a Space is archived in time, unless the user keeps it. */
  finishedAt?: number
  /** The id of a task's own Space, if this one holds a part of that task. */
  partOf?: string
  tabs: TabState[]
  activeTabId?: string
}

export interface ArchivedSpace extends Pick<SpaceState, 'id' | 'name' | 'colour'> {
  archivedAt: number
  tabCount: number
}

/** Whether it is one of the user's lasting Spaces, rather than one that an agent uses or has left. */
export function isKept(space: Pick<SpaceState, 'owner' | 'finishedAt'>): boolean {
  return space.owner === 'user' && space.finishedAt === undefined
}

/** Whether the user gets the real page, rather than a live picture of an agent's tab. */
export function userControls(space: Pick<SpaceState, 'owner' | 'takenOver'>): boolean {
  return space.owner === 'user' || space.takenOver
}

/** Whether the Space's tabs may be suggested. A signed-out Space's are for itself alone. */
export function offersTabs(
  space: Pick<SpaceState, 'id' | 'owner' | 'takenOver' | 'signedOut'>,
  activeId: string | undefined,
): boolean {
  return userControls(space) && (!space.signedOut || space.id === activeId)
}

/** A new signed-out Space has this name, and a renamed one is labelled with it. */
export const SIGNED_OUT = 'Signed out'
