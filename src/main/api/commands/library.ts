import { basename } from 'node:path'
import type { FileFilter } from 'electron'
import { z } from 'zod'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { CLEARABLE, type ImportReport } from '../../../shared/browser/library.ts'
import { offersTabs } from '../../../shared/browser/space.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { bookmarkFileOf } from '../../browser/library/bookmark-file.ts'
import { clearData } from '../../browser/library/clearing.ts'
import { importBookmarks } from '../../browser/library/importing.ts'
import { LONGEST_TITLE, storableUrl } from '../../browser/library/storable.ts'
import { suggest, type Sources } from '../../browser/library/suggestions.ts'
import { importPasswords } from '../../browser/passwords/importing.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import { command, direction, none } from '../command.ts'
import type { Services } from '../services.ts'
import { chooseFile, saveAs } from './file-dialogs.ts'

const START_PLACES = 8
const BOOKMARK_FILES = { name: 'Bookmarks', extensions: ['html', 'htm'] }
const PASSWORD_FILES = { name: 'Passwords', extensions: ['csv'] }

const entry = z.object({ id: z.int() })
const listing = z.object({ query: z.string(), limit: z.int().positive() })
/** `null` is the top level. */
const folder = z.object({ folderId: z.int().nullable() })
/** One with no id is new, and one with no address is a folder. */
const bookmark = folder.extend({ id: z.int().optional(), title: z.string(), url: z.string().nullable() })
const clearing = z.object({
  what: z.array(z.enum(CLEARABLE)).min(1, 'Choose what to clear.'),
  since: z.number().optional(),
  site: z.string().optional(),
})

function requireAddress(text: string): string {
  const url = storableUrl(webAddress(text) ?? '')
  if (!url) throw new Error('Give a web address, such as example.com.')
  return url
}

type Dependencies = Pick<Services, 'library' | 'spaces' | 'logins' | 'permissions' | 'caches' | 'gate'>

export function libraryCommands(
  { library, spaces, logins, permissions, caches, gate }: Dependencies,
  main: MainWindow,
) {
  const { history, bookmarks, icons, searchUrl } = library

  function sources(): Sources {
    const shown = spaces.active.activeTab?.id
    const tabs = spaces.all
      .filter((space) => offersTabs(space, spaces.active.id))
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
    filter: FileFilter,
    read: (path: string) => Promise<ImportReport>,
  ): Promise<ImportReport | undefined> {
    const path = await chooseFile(main, filter, { name: 'All files', extensions: ['*'] })
    return path === undefined ? undefined : read(path).finally(() => library.noteChange())
  }

  return {
    /** Lists what Enter could do with the text. With `mayComplete`, the text may be the start of a known site's name. */
    suggest: command('window', z.object({ text: z.string(), mayComplete: z.boolean() }), ({ text, mayComplete }) =>
      suggest(text, mayComplete, sources()),
    ),
    getStartPlaces: command('window', none, () => ({
      frequent: history.frequent(START_PLACES),
      bookmarks: bookmarks.matching('', START_PLACES),
    })),

    listHistory: command('window', listing, ({ query, limit }) => history.entries(query, limit)),
    removeHistoryEntry: command('window', entry, ({ id }) => library.removeHistoryEntry(id)),

    /** A query searches every folder. */
    listBookmarks: command('window', listing.extend(folder.shape), ({ query, folderId, limit }) =>
      query.trim() ? bookmarks.matching(query, limit) : bookmarks.inFolder(folderId, limit),
    ),
    listFolders: command('window', none, () => bookmarks.folders()),
    saveBookmark: command('window', bookmark, ({ url, ...draft }) => {
      const title = clip(squash(draft.title), LONGEST_TITLE)
      if (url === null && !title) throw new Error('Give the folder a name.')
      const saved = bookmarks.save({ ...draft, title, url: url === null ? null : requireAddress(url) })
      library.noteChange()
      return saved
    }),
    moveBookmark: command('window', entry.extend(direction.shape), ({ id, by }) => {
      bookmarks.move(id, by)
      library.noteChange()
    }),
    /** A folder is removed with all that it holds. */
    removeBookmark: command('window', entry, ({ id }) => {
      bookmarks.remove(id)
      library.noteRemoval()
    }),

    importBookmarks: command('window', none, () =>
      importFrom(BOOKMARK_FILES, (path) => importBookmarks(path, library)),
    ),
    importPasswords: command('window', none, () =>
      importFrom(PASSWORD_FILES, (path) => importPasswords(path, { logins, permissions })),
    ),
    /** Returns the file's name. */
    exportBookmarks: command('window', none, async () => {
      const path = await saveAs(main, 'Errand bookmarks.html', bookmarkFileOf(bookmarks.tree()))
      return path && basename(path)
    }),
    clearData: command('window', clearing, async ({ what, since, site }) => {
      const extent = { since, site: site === undefined ? undefined : registrableDomain(requireAddress(site)) }
      await clearData(what, extent, { spaces, library, caches, logins, permissions, refusals: gate.refusals })
      library.noteRemoval()
      library.remnants.eraseIfQuick()
    }),
  }
}
