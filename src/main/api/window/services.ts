import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, nativeTheme, net } from 'electron'
import { practiceErrands } from '../../../../resources/practice-site/index.ts'
import type { Theme, WindowState } from '../../../shared/bridge.ts'
import { DEFAULT_ENGINE } from '../../../shared/browser/search-engines.ts'
import { shownAddress } from '../../browser/library/shown-address.ts'
import { storableUrl } from '../../browser/library/storable.ts'
import { Filling } from '../../browser/passwords/filling.ts'
import { SaveOffers } from '../../browser/passwords/save-offers.ts'
import { SpellCheck } from '../../browser/tabs/spell-check.ts'
import { MainWindow } from '../../browser/window/main-window.ts'
import { keepBounds } from '../../browser/window/window-bounds.ts'
import { MOST_SHOWN_TASKS } from '../commands/tasks.ts'
import type { Services } from '../services.ts'
import { mcpConfig, skillPath } from '../mcp-clients/server-entry.ts'
import { Updates } from './updates/updates.ts'

const MOST_SHOWN_RECEIPTS = 500

/** What scripts/package.js writes into a release's package.json. */
interface ReleaseFacts {
  latestRelease?: string
  /** Where a Mac build that is entitled to it keeps Touch ID's passkeys. */
  passkeyGroup?: string
}

/** What exists only when the app has a window. */
export interface WindowServices {
  main: MainWindow
  saveOffers: SaveOffers
  filling: Filling
  spellCheck: SpellCheck
  updates: Updates
  state: () => WindowState
}

export function openWindow(services: Services, takeFocus: boolean): WindowServices {
  const { root, settings, setAside, practiceUrl, spaces, library, models, log, taskSettings, changed } = services
  const { routines, summaryOf, pauses, permissions, logins, gate } = services
  const main = new MainWindow(spaces, join(root, 'out'), takeFocus)
  keepBounds(main.window, settings.entry('windowBounds'))
  nativeTheme.themeSource = settings.entry<Theme>('theme').get() ?? 'system'

  const { latestRelease, passkeyGroup } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as ReleaseFacts
  if (passkeyGroup) app.configureWebAuthn({ touchID: { keychainAccessGroup: passkeyGroup } })
  const updates = new Updates({
    version: app.getVersion(),
    latestRelease: process.env.ERRAND_LATEST_RELEASE ?? latestRelease,
    isOn: settings.entry('updateCheck'),
    installs: settings.entry('updateInstall'),
    fetch: (url, init) => net.fetch(url, init),
    changed,
  })

  const saveOffers = new SaveOffers(spaces, logins, settings.entry('passwordOffers'))
  const filling = new Filling(spaces, logins, saveOffers)
  const spellCheck = new SpellCheck(spaces, settings.entry('spelling'))

  const welcomed = settings.entry<boolean>('welcomed')
  const unchanging = {
    practice: { url: practiceUrl, errands: practiceErrands() },
    outsideAgents: { mcpConfig: mcpConfig(root), skillPath: skillPath(root) },
    localPagesOnly: process.env.ERRAND_LOCAL_PAGES_ONLY === '1',
    setAside,
  }
  function state(): WindowState {
    const tab = spaces.active.activeTab
    const url = tab?.url
    const storedUrl = url && storableUrl(url)
    return {
      ...unchanging,
      spaces: spaces.all.map((space) => space.state),
      activeSpaceId: spaces.active.id,
      outsideReceipts:
        spaces.active.owner === 'outside' ? gate.guardOf(spaces.active).receipts.all.slice(-MOST_SHOWN_RECEIPTS) : [],
      profiles: spaces.profiles.all,
      downloads: spaces.downloads.summary,
      downloadWarning: main.downloadWarning.current,
      address: url ? shownAddress(url) : undefined,
      bookmark: storedUrl ? library.bookmarks.at(storedUrl) : undefined,
      libraryVersion: library.version,
      tasks: log.latest(MOST_SHOWN_TASKS),
      routines: routines.all().map(summaryOf),
      teaching: services.teacher.state,
      pauses: pauses.all,
      permissions: permissions.all,
      logins: logins.all(),
      offerSettings: saveOffers.settings,
      saveOffer: tab?.isUsers ? saveOffers.in(tab) : undefined,
      fillOffer: tab?.isUsers ? filling.offerIn(tab) : undefined,
      model: models.state(),
      taskSettings: taskSettings(),
      searchEngine: library.searchEngine.get() ?? DEFAULT_ENGINE,
      theme: nativeTheme.themeSource,
      spelling: spellCheck.state,
      welcomed: welcomed.get() ?? false,
      update: updates.state,
    }
  }
  return { main, saveOffers, filling, spellCheck, updates, state }
}
