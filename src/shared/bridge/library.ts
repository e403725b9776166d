import { z } from 'zod'
import {
  CLEARABLE,
  type Bookmark,
  type Folder,
  type HistoryEntry,
  type ImportReport,
  type Place,
  type ShownAddress,
  type Suggestion,
} from '../browser/library.ts'
import { SEARCH_ENGINES, type SearchEngine } from '../browser/search-engines.ts'
import { none } from './ids.ts'

const entry = z.object({ id: z.int() })
const listing = z.object({ query: z.string(), limit: z.int().positive() })
/** `null` is the top level. */
const folderId = z.int().nullable()

export const libraryCommands = {
  /** What Enter could do with this text, likeliest first. `mayComplete` lets it be the start of a known site's name. */
  suggest: z.object({ text: z.string(), mayComplete: z.boolean() }),
  chooseSearchEngine: z.object({ engine: z.enum(Object.keys(SEARCH_ENGINES) as SearchEngine[]) }),
  getStartPlaces: none,

  listHistory: listing,
  removeHistoryEntry: entry,

  /** A query searches every folder. */
  listBookmarks: listing.extend({ folderId }),
  listFolders: none,
  /** Adds one, or changes the one with this id. With no address it is a folder. */
  saveBookmark: z.object({ id: z.int().optional(), folderId, title: z.string(), url: z.string().nullable() }),
  moveBookmark: entry.extend({ by: z.literal([1, -1]) }),
  /** A folder goes with all that it holds. */
  removeBookmark: entry,

  /** These three open a file dialog, and give nothing if it is cancelled. */
  importBookmarks: none,
  importPasswords: none,
  exportBookmarks: none,
  clearData: z.object({
    what: z.array(z.enum(CLEARABLE)).min(1, 'Choose what to clear.'),
    since: z.number().optional(),
    site: z.string().optional(),
  }),
}

export interface LibraryResults {
  suggest: { suggestions: Suggestion[]; completion?: string }
  getStartPlaces: { frequent: Place[]; bookmarks: Place[] }
  listHistory: HistoryEntry[]
  listBookmarks: Bookmark[]
  listFolders: Folder[]
  saveBookmark: Bookmark
  importBookmarks: ImportReport | undefined
  importPasswords: ImportReport | undefined
  /** The file's name. */
  exportBookmarks: string | undefined
}

export interface LibraryState {
  searchEngine: SearchEngine
  /** Of the active tab. */
  address?: ShownAddress
  bookmark?: Bookmark
  /** Rises whenever history or bookmarks change. */
  libraryVersion: number
}
