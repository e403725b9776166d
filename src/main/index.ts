import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, dialog, net } from 'electron'
import { PRACTICE_PAGES, practiceErrands, startPracticeSite } from '../../resources/practice-site/index.ts'
import { dataFolder } from '../shared/home.ts'
import { messageOf } from '../shared/text.ts'
import { TaskRunner } from './agent/task-runner.ts'
import { mcpConfig } from './api/mcp-config.ts'
import { requestJudge } from './api/request-routing.ts'
import { socketHandler } from './api/socket-requests.ts'
import { listen } from './api/socket-server.ts'
import { openWindow } from './api/window-bridge.ts'
import { Gate } from './gate/gate.ts'
import { Logins } from './gate/logins.ts'
import { Pauses } from './gate/pauses.ts'
import { Permissions } from './gate/permissions.ts'
import { launchOptions } from './launch-options.ts'
import { Models } from './models/models.ts'
import { CHROMIUM_SWITCHES } from './page/switches.ts'
import { Spaces } from './spaces/spaces.ts'
import { openDatabase } from './store/database.ts'
import { systemKeyring } from './store/keyring.ts'
import { LoginStore } from './store/login-store.ts'
import { PermissionStore } from './store/permission-store.ts'
import { Settings } from './store/settings.ts'
import { TaskStore } from './store/task-store.ts'
import { TaskLog } from './tasks/task-log.ts'

const home = dataFolder()
const options = launchOptions(process.argv)
const root = app.getAppPath()
const built = join(root, 'out')

async function start(): Promise<void> {
  const database = openDatabase(join(home, 'errand.db'))
  const settings = new Settings(database)
  const practice = await startPracticeSite(settings.get('practicePort') ?? 0).catch(() => startPracticeSite(0))
  settings.set('practicePort', practice.port)
  await app.whenReady()

  const downloads = process.env.ERRAND_HOME ? join(home, 'downloads') : app.getPath('downloads')
  const spaces = new Spaces(downloads, readFileSync(join(built, 'inpage', 'index.js'), 'utf8'))
  const pauses = new Pauses()
  const permissions = new Permissions(options.trusted, new PermissionStore(database))
  const logins = new LoginStore(database, systemKeyring)
  const gate = new Gate(pauses, permissions, new Logins(logins))
  const log = new TaskLog(new TaskStore(database))
  const bookmarks = PRACTICE_PAGES.map(({ title, path }) => ({
    title: `Practice site: ${title}`,
    url: practice.url + path,
  }))
  const runner = new TaskRunner({ spaces, gate, pauses, permissions, log, bookmarks })
  const models = new Models({
    folder: join(home, 'models'),
    fetch: (input, init) => net.fetch(input instanceof URL ? input.href : input, init),
    choice: settings.get('model'),
    onChange: () => window?.changed(),
  })
  const services = { spaces, gate, pauses, permissions, logins, log, runner, models, settings }
  spaces.judgeRequest = requestJudge(services)

  const facts = {
    practice: { url: practice.url, errands: practiceErrands() },
    outsideAgents: { mcpConfig: mcpConfig(root), skillPath: join(root, 'resources', 'skill', 'SKILL.md') },
    localPagesOnly: process.env.ERRAND_LOCAL_PAGES_ONLY === '1',
  }
  const window = options.hasWindow ? openWindow(services, { built, takeFocus: options.takeFocus, facts }) : undefined
  window?.main.window.on('closed', () => app.quit())
  const showWindow = (): void => window?.main.bringForward()
  app.on('second-instance', (_, argv) => launchOptions(argv).takeFocus && showWindow())

  const stopListening = await listen(
    home,
    socketHandler(services, { attended: options.attended, showWindow, practiceUrl: practice.url }),
  )
  app.on('before-quit', () => runner.stopAll())
  app.on('will-quit', () => {
    stopListening()
    models.close()
  })
}

function fail(error: unknown): void {
  console.error(`Errand could not start: ${messageOf(error)}`)
  if (options.attended && options.takeFocus) dialog.showErrorBox('Errand could not start', messageOf(error))
  app.exit(1)
}

mkdirSync(home, { recursive: true, mode: 0o700 })
app.setPath('userData', home)
for (const [name, value] of Object.entries(CHROMIUM_SWITCHES)) app.commandLine.appendSwitch(name, value)
// An agent's tabs live in hidden windows, which come and go.
app.on('window-all-closed', () => {})
// Electron's own handler opens a box that blocks every Space until someone closes it.
process.on('uncaughtException', (error) => console.error(error))
if (app.requestSingleInstanceLock()) start().catch(fail)
else app.exit()
