import { basename } from 'node:path'
import { webAddress } from '../../../shared/browser/addresses.ts'
import type { libraryCommands, LibraryState } from '../../../shared/bridge/library.ts'
import type { ImportReport } from '../../../shared/browser/library.ts'
import { DEFAULT_ENGINE } from '../../../shared/browser/search-engines.ts'
import { userControls } from '../../../shared/browser/space.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { emptyWriteAheadLog } from '../../store/queries.ts'
import { bookmarkFileOf } from '../../browser/library/bookmark-file.ts'
import { clearData } from '../library/clearing.ts'
import { importBookmarks, importPasswords } from '../library/importing.ts'
import { shownAddress } from '../../browser/library/shown-address.ts'
import { LONGEST_TITLE, storableUrl } from '../../browser/library/storable.ts'
import { suggest, type Sources } from '../../browser/library/suggestions.ts'
import type { Services } from '../services.ts'
import { chooseFile, saveAs } from './file-dialogs.ts'
import type { WindowPart } from './part.ts'

const START_PLACES = 8
const BOOKMARK_FILES = { name: 'Bookmarks', extensions: ['html', 'htm'] }
const PASSWORD_FILES = { name: 'Passwords', extensions: ['csv'] }

function requireAddress(text: string): string {
  const url = storableUrl(webAddress(text) ?? '')
  if (!url) throw new Error('Give a web address, such as example.com.')
  return url
}

export function libraryPart(services: Services, main: MainWindow): WindowPart<typeof libraryCommands, LibraryState> {
  const { spaces, history, bookmarks, icons, searchEngine, searchUrl, changed } = services
  let libraryVersion = 0
  function touch(): void {
    libraryVersion++
    changed()
  }
  spaces.on('visited', touch).on('titled', touch).on('iconFound', touch)

  function afterRemoval(): void {
    icons.removeUnused()
    emptyWriteAheadLog(services.database)
    touch()
  }

  function sources(): Sources {
    const shown = spaces.active.activeTab?.id
    const tabs = spaces.all
      .filter(userControls)
      .flatMap(({ state }) => state.tabs)
      .filter(({ id, url }) => id !== shown && storableUrl(url))
    return {
      tabs: tabs.map(({ id, url, title }) => ({ tabId: id, url: storableUrl(url)!, title, icon: icons.of(url) })),
      bookmarks: (query, limit) => bookmarks.matching(query, limit),
      history: (query, limit) => history.best(query, limit),
      searchUrl,
    }
  }

  async function importFrom(
    filter: Electron.FileFilter,
    read: (path: string, into: Services) => Promise<ImportReport>,
  ): Promise<ImportReport | undefined> {
    const path = await chooseFile(main, filter, { name: 'All files', extensions: ['*'] })
    return path === undefined ? undefined : read(path, services).finally(touch)
  }

  return {
    state() {
      const url = spaces.active.activeTab?.url
      const stored = url && storableUrl(url)
      return {
        searchEngine: searchEngine.get() ?? DEFAULT_ENGINE,
        address: url ? shownAddress(url) : undefined,
        bookmark: stored ? bookmarks.at(stored) : undefined,
        libraryVersion,
      }
    },
    commands: {
      suggest: ({ text, mayComplete }) => suggest(text, mayComplete, sources()),
      chooseSearchEngine({ engine }) {
        searchEngine.set(engine)
        changed()
      },
      getStartPlaces: () => ({
        frequent: history.frequent(START_PLACES),
        bookmarks: bookmarks.matching('', START_PLACES),
      }),

      listHistory: ({ query, limit }) => history.entries(query, limit),
      removeHistoryEntry({ id }) {
        history.removeEntry(id)
        afterRemoval()
      },

      listBookmarks: ({ query, folderId, limit }) =>
        query.trim() ? bookmarks.matching(query, limit) : bookmarks.inFolder(folderId, limit),
      listFolders: () => bookmarks.folders(),
      saveBookmark({ url, ...draft }) {
        const title = clip(squash(draft.title), LONGEST_TITLE)
        if (url === null && !title) throw new Error('Give the folder a name.')
        const saved = bookmarks.save({ ...draft, title, url: url === null ? null : requireAddress(url) })
        touch()
        return saved
      },
      moveBookmark({ id, by }) {
        bookmarks.move(id, by)
        touch()
      },
      removeBookmark({ id }) {
        bookmarks.remove(id)
        afterRemoval()
      },

      importBookmarks: () => importFrom(BOOKMARK_FILES, importBookmarks),
      importPasswords: () => importFrom(PASSWORD_FILES, importPasswords),
      async exportBookmarks() {
        const path = await saveAs(main, 'Errand bookmarks.html', bookmarkFileOf(bookmarks.tree()))
        return path && basename(path)
      },
      async clearData({ what, since, site }) {
        await clearData(
          what,
          { since, site: site === undefined ? undefined : registrableDomain(requireAddress(site)) },
          services,
        )
        afterRemoval()
      },
    },
  }
}
