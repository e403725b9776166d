/** An agent's tab always has this many CSS pixels, so that watching it never changes its layout. */
export const AGENT_VIEWPORT = { width: 1280, height: 800 }

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export const DEFAULT_PROFILE = 'default'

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
  /** Why the page is not showing: it failed to load, or it crashed. */
  error?: string
}

export interface SpaceState {
  id: string
  name: string
  profileId: string
  signedOut: boolean
  /** Whose Space it is: a task's, an outside agent's (CLI or MCP), or the user's own. */
  owner: 'user' | 'task' | 'outside'
  /** True while the user holds an agent's Space. The agent then neither acts nor sees. */
  takenOver: boolean
  /** True while an outside agent's action is under way. */
  busy: boolean
  tabs: TabState[]
  activeTabId?: string
}

/** Whether the user gets the real page, rather than a live picture of an agent's tab. */
export function userControls(space: Pick<SpaceState, 'owner' | 'takenOver'>): boolean {
  return space.owner === 'user' || space.takenOver
}
