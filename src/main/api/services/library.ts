import { PRACTICE_PAGES } from '../../../../resources/practice-site/index.ts'
import type { PageVisit } from '../../../shared/task.ts'
import type { SafetyServices } from './safety.ts'

export interface LibraryServices extends SafetyServices {
  /** The bookmarks and the most visited pages whose title or address holds any of the words, best first. */
  placesAbout: (words: string[]) => { bookmarks: PageVisit[]; history: PageVisit[] }
}

export function libraryServices(earlier: SafetyServices): LibraryServices {
  const bookmarks = PRACTICE_PAGES.map(({ title, path }) => ({
    title: `Practice site: ${title}`,
    url: earlier.practiceUrl + path,
  }))
  return { ...earlier, placesAbout: () => ({ bookmarks, history: [] }) }
}
