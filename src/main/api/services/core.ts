import { join } from 'node:path'
import { app } from 'electron'
import { startPracticeSite } from '../../../../resources/practice-site/index.ts'
import { openDatabase, type OpenedDatabase } from '../../store/database.ts'
import { MIGRATIONS } from '../../upgrades/migrations.ts'
import { Settings } from '../../store/settings.ts'

export interface Launch {
  /** The data folder. */
  home: string
  /** The origins given with `--trust`. */
  trusted: string[]
  /** Whether anyone can answer a pause. */
  attended: boolean
  hasWindow: boolean
}

export interface CoreServices extends Launch, OpenedDatabase {
  /** The folder of package.json. */
  root: string
  settings: Settings
  practiceUrl: string
  /** Says that something the window shows has changed. */
  changed: () => void
  onChange(listener: () => void): void
}

export async function coreServices(launch: Launch): Promise<CoreServices> {
  const { database, setAside } = openDatabase(join(launch.home, 'errand.db'), MIGRATIONS)
  if (setAside) console.error(`The database was damaged, and is now ${setAside}. What could be read was restored.`)
  const settings = new Settings(database)
  // Kept so that the practice site's address stays the same between starts.
  const practicePort = settings.entry<number>('practicePort')
  const practice = await startPracticeSite(practicePort.get() ?? 0).catch(() => startPracticeSite(0))
  if (practice.port !== practicePort.get()) practicePort.set(practice.port)
  const listeners: (() => void)[] = []
  return {
    ...launch,
    root: app.getAppPath(),
    database,
    setAside,
    settings,
    practiceUrl: practice.url,
    changed: () => listeners.forEach((listener) => listener()),
    onChange: (listener) => void listeners.push(listener),
  }
}
