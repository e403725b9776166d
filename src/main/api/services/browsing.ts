import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { app } from 'electron'
import { Icons } from '../../browser/tabs/icons.ts'
import { handleLeaving, watchLeaving } from '../../browser/questions/leaving.ts'
import { handleDialogs } from '../../browser/questions/page-dialogs.ts'
import { handleHangs, handleSignIn } from '../../browser/questions/page-trouble.ts'
import { handlePopups } from '../../browser/questions/popups.ts'
import { keepSaved } from '../../browser/spaces/saving.ts'
import { Spaces } from '../../browser/spaces/spaces.ts'
import { keepTidy } from '../../browser/spaces/tidying.ts'
import { reportVisits } from '../../browser/tabs/visits.ts'
import { Zoom } from '../../browser/tabs/zoom.ts'
import type { CoreServices } from './core.ts'

export interface BrowsingServices extends CoreServices {
  spaces: Spaces
  tabIcons: Icons
  zoom: Zoom
}

export function browsingServices(earlier: CoreServices): BrowsingServices {
  const { home, root, database, settings } = earlier
  const spaces = new Spaces({
    database,
    settings,
    downloadsFolder: process.env.ERRAND_HOME ? join(home, 'downloads') : app.getPath('downloads'),
    script: readFileSync(join(root, 'out', 'inpage', 'index.js'), 'utf8'),
  })
  spaces.on('changedHands', watchLeaving).on('woke', (tab, view) => {
    for (const handle of [handleDialogs, handleLeaving, handleSignIn, handleHangs]) handle(tab, view)
    handlePopups(tab, view, spaces.sitePermissions)
    reportVisits(tab, view, spaces)
  })
  // Electron would show any site the first certificate in the system's store.
  app.on('select-client-certificate', (event, _contents, _url, _list, answer) => {
    event.preventDefault()
    answer()
  })
  const tabIcons = new Icons(spaces)
  keepSaved(spaces, tabIcons, settings)
  keepTidy(spaces)
  return { ...earlier, spaces, tabIcons, zoom: new Zoom(spaces, settings.entry('zoom')) }
}
