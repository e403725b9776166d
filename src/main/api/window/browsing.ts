import { app } from 'electron'
import type { browsingCommands, BrowsingState } from '../../../shared/bridge/browsing.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import { unloadAsking } from '../../browser/questions/leaving.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { offerPageMenu, type MenuActions } from '../../browser/window/page-menu.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'
import { keepBounds } from '../../browser/window/window-bounds.ts'
import type { Services } from '../services.ts'
import { pageHandlers } from './browsing/page.ts'
import { spaceHandlers } from './browsing/spaces.ts'
import { tabHandlers } from './browsing/tabs.ts'
import type { WindowPart } from './part.ts'

/** Closing the window gives each page its chance to warn of unsaved changes. Being told to quit does not wait. */
function askBeforeClosing({ window }: MainWindow, spaces: Spaces): void {
  let isQuitting = false
  app.once('before-quit', () => (isQuitting = true))
  window.on('close', (event) => {
    if (isQuitting) return
    event.preventDefault()
    void unloadAsking(spaces, spaces.tabs).then((mayClose) => mayClose && app.quit())
  })
}

export function browsingPart(services: Services, main: MainWindow): WindowPart<typeof browsingCommands, BrowsingState> {
  const { spaces, settings, changed } = services
  const { downloads, sitePermissions } = spaces
  const commands = { ...spaceHandlers(services, main), ...tabHandlers(services, main), ...pageHandlers(services, main) }
  const deeds: MenuActions = {
    search: (words) => void commands.newTab({ address: services.searchUrl(words) }),
    openSignedOut(address) {
      void commands.newSpace({ signedOut: true })
      void commands.openAddress({ address })
    },
    attempt: (work) => void work.catch((error: unknown) => main.send('pageFailure', messageOf(error))),
  }
  spaces.on('changed', changed).on('woke', (tab, view) => offerPageMenu(main.window, tab, view, deeds))
  keepBounds(main.window, settings.entry('windowBounds'))
  askBeforeClosing(main, spaces)

  return {
    state: () => ({
      spaces: spaces.all.map((space) => space.state),
      activeSpaceId: spaces.active.id,
      profiles: spaces.profiles.all,
      downloads: downloads.summary,
    }),
    commands: {
      ...commands,
      listSitePermissions: () => sitePermissions.stored(),
      setSitePermission({ profileId, ...answer }) {
        spaces.profiles.check(profileId)
        sitePermissions.remember({ jar: profileId, signedOut: false }, answer)
      },
      forgetSitePermission: (permission) => sitePermissions.forgetOne(permission),
      listDownloads: () => downloads.list(),
      cancelDownload: ({ downloadId }) => downloads.cancel(downloadId),
      openDownload: ({ downloadId }) => downloads.open(downloadId),
      showDownload: ({ downloadId }) => downloads.show(downloadId),
      clearDownloads: () => downloads.forget(() => true),
    },
  }
}
