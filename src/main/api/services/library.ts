import { PRACTICE_PAGES } from '../../../../resources/practice-site/index.ts'
import type { Place } from '../../../shared/browser/library.ts'
import { DEFAULT_ENGINE, searchUrl, type SearchEngine } from '../../../shared/browser/search-engines.ts'
import type { PageVisit } from '../../../shared/tasks/task.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { withoutPasswordsInUrls } from '../../safety/secrets/url-secrets.ts'
import { BookmarkStore } from '../../store/library/bookmark-store.ts'
import { HistoryStore } from '../../store/library/history-store.ts'
import { IconStore } from '../../store/library/icon-store.ts'
import type { Setting } from '../../store/settings.ts'
import { LONGEST_TITLE, storableUrl } from '../../browser/library/storable.ts'
import type { SafetyServices } from './safety.ts'

export interface LibraryServices extends SafetyServices {
  history: HistoryStore
  bookmarks: BookmarkStore
  icons: IconStore
  searchEngine: Setting<SearchEngine>
  /** A search for the words, with the engine that the user chose. */
  searchUrl: (words: string) => string
  /**
   * The bookmarks and the most visited pages whose title or address holds any of the words, best first. The practice
   * site's pages are always among the bookmarks.
   */
  placesAbout: (words: string[]) => { bookmarks: PageVisit[]; history: PageVisit[] }
}

const MOST_WORDS = 40
const MOST_PLACES = 20

/** Those that the most words find come first. */
function foundBy(words: string[], find: (word: string) => Place[]): PageVisit[] {
  const finds = Map.groupBy(
    words
      .slice(0, MOST_WORDS)
      .filter((word) => word.trim())
      .flatMap(find),
    ({ url }) => url,
  )
  return [...finds]
    .toSorted(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_PLACES)
    .map(([url, [place]]) => ({ url, title: place!.title }))
}

export function libraryServices(earlier: SafetyServices): LibraryServices {
  const { database, settings, spaces, practiceUrl } = earlier
  const history = new HistoryStore(database)
  history.eraseTraces().catch(console.error)
  const bookmarks = new BookmarkStore(database)
  const icons = new IconStore(database)
  const searchEngine = settings.entry<SearchEngine>('searchEngine')
  const practice = PRACTICE_PAGES.map(({ title, path }) => ({
    title: `Practice site: ${title}`,
    url: practiceUrl + path,
  }))

  const keep = (visit: PageVisit, write: (url: string, title: string) => void): void => {
    const url = storableUrl(visit.url)
    // Until a page has a title, Chromium gives its address, password and all.
    const isAddress = visit.url.includes(visit.title) && /[/?@]/.test(visit.title)
    if (url)
      write(new URL(withoutPasswordsInUrls(url, [])).href, isAddress ? '' : clip(squash(visit.title), LONGEST_TITLE))
  }
  spaces.on('visited', (visit) => keep(visit, (url, title) => history.visit(url, title)))
  spaces.on('titled', (visit) => keep(visit, (url, title) => title && history.retitle(url, title)))
  spaces.on('iconFound', (visit, icon) => keep(visit, (url) => icons.save(url, icon)))

  return {
    ...earlier,
    history,
    bookmarks,
    icons,
    searchEngine,
    searchUrl: (words) => searchUrl(words, searchEngine.get() ?? DEFAULT_ENGINE),
    placesAbout: (words) => ({
      bookmarks: [...foundBy(words, (word) => bookmarks.matching(word, MOST_PLACES)), ...practice],
      // These reach a model, and a visited address's query can hold a token or a search.
      history: foundBy(words, (word) =>
        history.best(word, MOST_PLACES).map((place) => ({ ...place, url: place.url.replace(/[?#].*/, '') })),
      ),
    }),
  }
}
