/** A page that the user knows. `icon` is a data URL. */
export interface Place {
  url: string
  title: string
  icon: string | null
}

/** The latest of a day's visits to a page. */
export interface HistoryEntry extends Place {
  id: number
  at: number
}

/** A folder has no address. */
export interface Bookmark extends Omit<Place, 'url'> {
  id: number
  folderId: number | null
  url: string | null
}

export interface Folder {
  id: number
  /** From the outermost folder to this one. */
  path: { id: number; title: string }[]
}

export type Suggestion =
  | (Place & { kind: 'address' | 'search' | 'bookmark' | 'history' })
  | (Place & { kind: 'tab'; tabId: string })
  /** `title` is the task's text, or why the address cannot be opened. */
  | { kind: 'task' | 'refusal'; title: string }

/** An address in the parts that the address bar sets apart. */
export interface ShownAddress {
  /** The whole of it, less any user name and password. */
  url: string
  /** It includes its last dot, as in "www.". */
  subdomain: string
  /** The part that says whose site it is, and the port. */
  domain: string
  rest: string
}

export interface ImportReport {
  file: string
  added: number
  /** Each says what was left out, and why. */
  notes: string[]
}

export const CLEARABLE = ['history', 'siteData', 'cache', 'downloads', 'permissions', 'actions'] as const
export type Clearable = (typeof CLEARABLE)[number]

/** What to clear, which is everything if both are left out. `site` is a registrable domain, with its subdomains. */
export interface Extent {
  since?: number
  site?: string
}
