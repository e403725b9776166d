import type { Database } from 'better-sqlite3'
import { PRACTICE_PAGES } from '../../../../resources/practice-site/index.ts'
import type { Place } from '../../../shared/browser/library.ts'
import { DEFAULT_ENGINE, searchUrl, type SearchEngine } from '../../../shared/browser/search-engines.ts'
import type { PageVisit } from '../../../shared/results/sources.ts'
import { BookmarkStore } from '../../store/library/bookmark-store.ts'
import { HistoryStore } from '../../store/library/history-store.ts'
import { IconStore } from '../../store/library/icon-store.ts'
import { SiteUseStore } from '../../store/library/site-use-store.ts'
import { Remnants } from '../../store/remnants.ts'
import type { Setting, Settings } from '../../store/settings.ts'
import type { Spaces } from '../spaces/spaces.ts'
import { whenQuitting } from '../quitting.ts'
import { noteSiteUse } from './site-use.ts'
import { storableVisit } from './storable.ts'

interface LibraryDependencies {
  database: Database
  settings: Settings
  spaces: Spaces
  practiceUrl: string
  changed: () => void
}

const MOST_WORDS = 40
const MOST_PLACES = 20

/** Looks each word up. The places that the most words find come first. */
function foundBy(words: string[], find: (word: string) => Place[]): PageVisit[] {
  const searched = words.slice(0, MOST_WORDS).filter((word) => word.trim())
  return [...Map.groupBy(searched.flatMap(find), ({ url }) => url)]
    .toSorted(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_PLACES)
    .map(([url, [place]]) => ({ url, title: place!.title }))
}

/** The user's history, bookmarks, site icons and search engine. It records the visits that the Spaces report. */
export class Library {
  readonly history: HistoryStore
  readonly bookmarks: BookmarkStore
  readonly icons: IconStore
  readonly siteUse: SiteUseStore
  readonly remnants: Remnants
  readonly searchEngine: Setting<SearchEngine>
  /** It rises whenever history or bookmarks change, which tells the window to list them again. */
  version = 0

  constructor(private readonly dependencies: LibraryDependencies) {
    const { database, settings, spaces } = dependencies
    this.history = new HistoryStore(database)
    this.history.eraseTraces().catch(console.error)
    this.bookmarks = new BookmarkStore(database)
    this.icons = new IconStore(database)
    this.siteUse = new SiteUseStore(database)
    noteSiteUse(spaces, this.siteUse)
    this.remnants = new Remnants(database)
    whenQuitting(() => this.remnants.erase())
    this.searchEngine = settings.entry('searchEngine')
    spaces.on('visited', (visit) => this.record(visit, (url, title) => this.history.visit(url, title)))
    spaces.on('titled', (visit) => this.record(visit, (url, title) => title && this.history.retitle(url, title)))
    spaces.on('iconFound', (visit, icon) => this.record(visit, (url) => this.icons.save(url, icon)))
  }

  readonly searchUrl = (words: string): string => searchUrl(words, this.searchEngine.get() ?? DEFAULT_ENGINE)

  /**
   * Returns the bookmarks and the most visited pages whose title or address holds any of the words, best first. The
   * practice site's pages are always among the bookmarks.
   */
  readonly placesAbout = (words: string[]): { bookmarks: PageVisit[]; history: PageVisit[] } => ({
    bookmarks: [
      ...foundBy(words, (word) => this.bookmarks.matching(word, MOST_PLACES)),
      ...PRACTICE_PAGES.map(({ title, path }) => ({
        title: `Practice site: ${title}`,
        url: this.dependencies.practiceUrl + path,
      })),
    ],
    // These reach a model, and a visited address's query can hold a token or a search.
    history: foundBy(words, (word) =>
      this.history.best(word, MOST_PLACES).map((place) => ({ ...place, url: place.url.replace(/[?#].*/, '') })),
    ),
  })

  isInHistory(url: string): boolean {
    const kept = storableVisit({ url, title: '' })
    return kept !== undefined && this.history.has(kept.url)
  }

  /** Removes a day's visits to a page. If they were its last, it also leaves each tab's back history. */
  removeHistoryEntry(id: number): void {
    const { spaces } = this.dependencies
    const known = new Set(
      spaces.tabs
        .flatMap(({ record }) => record.trail.entries.map(({ url }) => url))
        .filter((url) => this.isInHistory(url)),
    )
    this.history.removeEntry(id)
    spaces.forgetPast((url) => known.has(url) && !this.isInHistory(url))
    spaces.emit('forgot', () => false, Date.now())
    this.noteRemoval()
  }

  noteChange(): void {
    this.version++
    this.dependencies.changed()
  }

  /** Also erases what the removed entries have left on the disk. */
  noteRemoval(): void {
    this.icons.removeUnused()
    this.remnants.noteRemoval()
    this.noteChange()
  }

  private record(visit: PageVisit, write: (url: string, title: string) => void): void {
    const kept = storableVisit(visit)
    if (kept) write(kept.url, kept.title)
    this.noteChange()
  }
}
