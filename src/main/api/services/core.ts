import { join } from 'node:path'
import type { Database } from 'better-sqlite3'
import { app } from 'electron'
import { startPracticeSite } from '../../../../resources/practice-site/index.ts'
import { openDatabase } from '../../store/database.ts'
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

export interface CoreServices extends Launch {
  /** The folder of package.json. */
  root: string
  database: Database
  settings: Settings
  practiceUrl: string
  /** Says that something the window shows has changed. */
  changed: () => void
  onChange(listener: () => void): void
}

export async function coreServices(launch: Launch): Promise<CoreServices> {
  const database = openDatabase(join(launch.home, 'errand.db'))
  const settings = new Settings(database)
  // Kept so that the practice site's address stays the same between starts.
  const practicePort = settings.entry<number>('practicePort')
  const practice = await startPracticeSite(practicePort.get() ?? 0).catch(() => startPracticeSite(0))
  practicePort.set(practice.port)
  const listeners: (() => void)[] = []
  return {
    ...launch,
    root: app.getAppPath(),
    database,
    settings,
    practiceUrl: practice.url,
    changed: () => listeners.forEach((listener) => listener()),
    onChange: (listener) => void listeners.push(listener),
  }
}
