import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, net } from 'electron'
import type { upkeepCommands, UpkeepState } from '../../../shared/bridge/upkeep.ts'
import type { Services } from '../services.ts'
import { Updates } from '../updates.ts'
import type { WindowPart } from './part.ts'

export function upkeepPart({
  root,
  settings,
  setAside,
  changed,
}: Services): WindowPart<typeof upkeepCommands, UpkeepState> {
  // The release workflow writes it there.
  const { latestRelease } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as { latestRelease?: string }
  const updates = new Updates({
    version: app.getVersion(),
    latestRelease: process.env.ERRAND_LATEST_RELEASE ?? latestRelease,
    isOn: settings.entry('updateCheck'),
    fetch: (url, init) => net.fetch(url, init),
    changed,
  })
  return {
    state: () => ({ update: updates.state, setAside }),
    commands: { setUpdateCheck: ({ isOn }) => updates.setOn(isOn), checkForUpdate: () => updates.check() },
  }
}
