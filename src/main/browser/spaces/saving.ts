import type { Settings } from '../../store/settings.ts'
import { whenQuitting } from '../quitting.ts'
import type { Icons } from '../tabs/icons/icons.ts'
import { recordOf } from './records.ts'
import type { Spaces } from './spaces.ts'

const SAVE_INTERVAL_MS = 1000

/** Writes the Spaces down as they change, so that a crash loses a second at most, and returns to the one last shown. */
export function keepSaved(spaces: Spaces, icons: Icons, settings: Settings): void {
  const shown = settings.entry<string>('shownSpace')
  const lastShown = spaces.all.find(({ id }) => id === shown.get())
  if (lastShown) spaces.show(lastShown)
  spaces.store.dropUnusedIcons()

  let timer: NodeJS.Timeout | undefined
  const save = (): void => {
    clearTimeout(timer)
    timer = undefined
    const records = spaces.all.flatMap((space) => recordOf(space) ?? [])
    spaces.store.saveOpen(records)
    icons.store(records.flatMap(({ tabs }) => tabs.flatMap(({ icon }) => icon ?? [])))
    const { id } = spaces.active
    if (shown.get() !== id && records.some((record) => record.id === id)) shown.set(id)
  }
  const saveSoon = (): void => void (timer ??= setTimeout(save, SAVE_INTERVAL_MS))
  spaces.on('changed', saveSoon).on('forgot', save)
  // Quitting destroys every page, which must not be taken for closing its tab.
  whenQuitting(() => {
    save()
    spaces.off('changed', saveSoon)
  })
  whenQuitting(() => Promise.all([spaces.profiles.flush(), spaces.downloads.stopAll()]))
}
