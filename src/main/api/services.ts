import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, net, powerMonitor } from 'electron'
import { startPracticeSite } from '../../../resources/practice-site/index.ts'
import type { ModelChoice } from '../../shared/model.ts'
import { DEFAULT_TASK_SETTINGS, type TaskSettings } from '../../shared/tasks/settings.ts'
import { readDocument } from '../browser/documents/read-document.ts'
import { Library } from '../browser/library/library.ts'
import { whenQuitting } from '../browser/quitting.ts'
import { startBrowsing, type Browsing } from '../browser/start-browsing.ts'
import { ApiKeys } from '../models/api-keys.ts'
import { ChatGptAccount } from '../models/chatgpt/account.ts'
import { Models } from '../models/models.ts'
import { Providers } from '../models/providers.ts'
import { ActionCaches } from '../page/locate/cache/caches.ts'
import { Dispatcher } from '../routines/dispatcher.ts'
import { answerAfterKill } from '../routines/runs/progress.ts'
import { RunStore } from '../routines/runs/run-store.ts'
import { startRoutines, type RoutineServices } from '../routines/start-routines.ts'
import { Teacher } from '../routines/teach/teacher.ts'
import { Gate } from '../safety/gate/gate.ts'
import { Logins } from '../safety/gate/logins.ts'
import { Pauses } from '../safety/gate/pauses.ts'
import { Permissions } from '../safety/gate/permissions.ts'
import { Refusals } from '../safety/gate/messages/refusals.ts'
import { Routing } from '../safety/gate/messages/routing.ts'
import { SignIns } from '../safety/gate/messages/sign-ins.ts'
import { warmUp } from '../safety/gate/warm-up.ts'
import { CacheStore } from '../store/cache-store.ts'
import { openDatabase, type OpenedDatabase } from '../store/database.ts'
import { DetailStore } from '../store/detail-store.ts'
import { systemKeyring } from '../store/safety/keyring.ts'
import { LoginStore } from '../store/safety/login-store.ts'
import { PermissionStore } from '../store/safety/permission-store.ts'
import { RefusalStore } from '../store/safety/refusal-store.ts'
import { Settings } from '../store/settings.ts'
import { TaskStore } from '../store/task-store.ts'
import { TaskRunner } from '../tasks/runner/task-runner.ts'
import { stayAwakeForTasks } from '../tasks/staying-awake.ts'
import { TaskLog } from '../tasks/task-log.ts'
import { MIGRATIONS } from '../upgrades/migrations.ts'

/** The window has been drawn by then. */
const WARM_UP_AFTER_MS = 1000
/** A missed run must not slow the window's start. */
const FIRST_SCHEDULE_CHECK_MS = 2000
/** The first trim comes soon, because an app that a command started may not stay open for long. */
const FIRST_TRIM_MS = 3000
const TRIM_INTERVAL_MS = 10 * 60_000
const MOST_PICTURE_BYTES = 200_000_000
const MOST_EVENT_BYTES = 300_000_000

/** What can be opened before Electron is ready. */
export interface Storage extends OpenedDatabase {
  home: string
  settings: Settings
  practiceUrl: string
}

export interface Services extends Storage, Browsing, RoutineServices {
  /** The folder of package.json. */
  root: string
  /** The bundle of src/inpage. */
  script: string
  /** Whether anyone can answer a pause. */
  attended: boolean
  pauses: Pauses
  permissions: Permissions
  logins: LoginStore
  gate: Gate
  library: Library
  providers: Providers
  models: Models
  caches: ActionCaches
  log: TaskLog
  details: DetailStore
  taskSettings: () => TaskSettings
  runner: TaskRunner
  dispatcher: Dispatcher
  teacher: Teacher
  /** Says that something the window shows has changed. */
  changed: () => void
  onChange: (listener: () => void) => void
}

export async function openStorage(home: string): Promise<Storage> {
  const { database, setAside } = openDatabase(join(home, 'errand.db'), MIGRATIONS)
  if (setAside) console.error(`The database was damaged, and is now ${setAside}. What could be read was restored.`)
  const settings = new Settings(database)
  // The port is kept so that the practice site's address stays the same between starts.
  const practicePort = settings.entry<number>('practicePort')
  const practice = await startPracticeSite(practicePort.get() ?? 0).catch(() => startPracticeSite(0))
  if (practice.port !== practicePort.get()) practicePort.set(practice.port)
  return { home, database, setAside, settings, practiceUrl: practice.url }
}

/** Constructs every service, each after those that it needs. `trusted` holds the origins given with `--trust`. */
export function startServices(storage: Storage, attended: boolean, trusted: string[]): Services {
  const { home, database, setAside, settings, practiceUrl } = storage
  const root = app.getAppPath()
  const listeners: (() => void)[] = []
  const changed = (): void => listeners.forEach((listener) => listener())

  const script = readFileSync(join(root, 'out', 'inpage', 'index.js'), 'utf8')
  const { spaces, tabIcons, zoom } = startBrowsing({
    database,
    settings,
    downloadsFolder: process.env.ERRAND_HOME ? join(home, 'downloads') : app.getPath('downloads'),
    script,
    blockLists: join(root, 'out', 'blocking', 'lists.bin'),
  })
  const library = new Library({ database, settings, spaces, practiceUrl, changed })

  const pauses = new Pauses()
  const permissions = new Permissions(trusted, new PermissionStore(database))
  const logins = new LoginStore(database, systemKeyring)
  const refusals = new Refusals(new RefusalStore(database), spaces.tabs)
  const gate = new Gate(pauses, permissions, new Logins(logins), refusals)
  spaces.judge = new Routing(spaces, gate, new SignIns(spaces, gate, permissions))
  setTimeout(() => void warmUp(), WARM_UP_AFTER_MS)

  const send: typeof fetch = (input, init) => net.fetch(input instanceof URL ? input.href : input, init)
  const chatGpt = new ChatGptAccount(settings.entry('chatGpt'), systemKeyring, send)
  const providers = new Providers(new ApiKeys(settings.entry('apiKeys'), systemKeyring), chatGpt, send)
  const choice = settings.entry<ModelChoice>('model').get()
  const models = new Models({ folder: join(home, 'models'), fetch: send, providers, choice, onChange: changed })
  app.on('will-quit', () => models.close())

  const taskStore = new TaskStore(database)
  if (setAside) taskStore.mend()
  const log = new TaskLog(taskStore, (task, reason) => answerAfterKill(new RunStore(database), task, reason))
  const trim = (): void => void taskStore.trim(MOST_PICTURE_BYTES, MOST_EVENT_BYTES).catch(console.error)
  setTimeout(trim, FIRST_TRIM_MS)
  setInterval(trim, TRIM_INTERVAL_MS)

  const caches = new ActionCaches(new CacheStore(database))
  const storedTaskSettings = settings.entry<TaskSettings>('tasks')
  const taskSettings = (): TaskSettings => ({ ...DEFAULT_TASK_SETTINGS, ...storedTaskSettings.get() })
  const { placesAbout, searchUrl } = library
  const details = new DetailStore(database, systemKeyring)
  const runner = new TaskRunner({
    details,
    spaces,
    gate,
    pauses,
    permissions,
    log,
    caches,
    readDocument,
    placesAbout,
    searchUrl,
    taskSettings,
  })
  whenQuitting(() => runner.stopAll())
  stayAwakeForTasks(log)

  const routineServices = startRoutines({
    database,
    spaces,
    logins,
    models,
    log,
    runner,
    practiceUrl,
    attended,
    changed,
  })
  const { routines, runs, runStore, scheduler } = routineServices
  scheduler.checkIn(FIRST_SCHEDULE_CHECK_MS)
  powerMonitor.on('resume', () => scheduler.check())
  whenQuitting(() => scheduler.stop())
  const dispatcher = new Dispatcher({ log, runner, routines, runs, runStore })

  return {
    ...storage,
    ...routineServices,
    root,
    script,
    attended,
    spaces,
    tabIcons,
    zoom,
    library,
    pauses,
    permissions,
    logins,
    gate,
    providers,
    models,
    log,
    details,
    caches,
    taskSettings,
    runner,
    dispatcher,
    teacher: new Teacher(spaces, script, changed),
    changed,
    onChange: (listener) => void listeners.push(listener),
  }
}
