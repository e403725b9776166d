import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { app } from 'electron'
import { Spaces } from '../../spaces/spaces.ts'
import type { CoreServices } from './core.ts'

export interface BrowsingServices extends CoreServices {
  spaces: Spaces
}

export function browsingServices(earlier: CoreServices): BrowsingServices {
  const { home, root } = earlier
  const downloads = process.env.ERRAND_HOME ? join(home, 'downloads') : app.getPath('downloads')
  return { ...earlier, spaces: new Spaces(downloads, readFileSync(join(root, 'out', 'inpage', 'index.js'), 'utf8')) }
}
