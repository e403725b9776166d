import { app } from 'electron'
import { handleLeaving, watchLeaving } from './questions/leaving.ts'
import { handleDialogs } from './questions/page-dialogs.ts'
import { handleHangs, handleSignIn } from './questions/page-trouble.ts'
import { guardPasskeys } from './questions/passkeys.ts'
import { tellPermissionStates } from './questions/permission-states.ts'
import { handlePopups } from './questions/popups.ts'
import { handleResending } from './questions/resending.ts'
import { guardSockets } from './sockets/guard-sockets.ts'
import { keepSaved } from './spaces/saving.ts'
import { Spaces } from './spaces/spaces.ts'
import { keepTidy } from './spaces/tidying.ts'
import { handleCertificates } from './tabs/certificates.ts'
import { Icons } from './tabs/icons/icons.ts'
import { restoreSessionStorage } from './tabs/sleeping.ts'
import { reportVisits } from './tabs/visits.ts'
import { Zoom } from './tabs/zoom.ts'

export interface Browsing {
  spaces: Spaces
  tabIcons: Icons
  zoom: Zoom
}

/** Restores the Spaces, and attaches the browser's features to each tab when it wakes. */
export function startBrowsing(options: ConstructorParameters<typeof Spaces>[0]): Browsing {
  const spaces = new Spaces(options)
  guardSockets(spaces)
  guardPasskeys(spaces)
  tellPermissionStates(spaces)
  restoreSessionStorage(spaces)
  spaces.on('changedHands', watchLeaving).on('woke', (tab, view) => {
    for (const handle of [handleDialogs, handleLeaving, handleResending, handleSignIn, handleHangs, handleCertificates])
      handle(tab, view)
    handlePopups(tab, view, spaces.sitePermissions)
    reportVisits(tab, view, spaces)
    spaces.blocker.watch(tab, view.contents)
  })
  // Electron would show any site the first certificate in the system's store.
  app.on('select-client-certificate', (event, _contents, _url, _list, answer) => {
    event.preventDefault()
    answer()
  })
  const tabIcons = new Icons(spaces)
  keepSaved(spaces, tabIcons, options.settings)
  keepTidy(spaces)
  return { spaces, tabIcons, zoom: new Zoom(spaces, options.settings.entry('zoom')) }
}
