import { spawn, type ChildProcess } from 'node:child_process'
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { dataFolder } from '../../shared/socket/data-folder.ts'
import { ON_X11, START_ERROR_FILE } from '../../shared/socket/protocol.ts'
import { FALLBACK_NOTICE, readyRuntime } from './runtime.ts'
import { startedApart } from './windows-start.ts'

const START_DEADLINE_MS = 60_000
const POLL_MS = 4
// In a container nothing may reap an orphan, so an app that had quit would still seem to run. This parent does.
const REAPER = ['/bin/sh', '-c', '"$@"; exit $?', 'errand']
const LOCK_LIFETIME_MS = 20_000

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY)
}

function createDataFolder(): string {
  const home = dataFolder()
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 })
    return home
  } catch (cause) {
    throw new Error(`The data folder ${home} cannot be created. Set ERRAND_HOME to another.`, { cause })
  }
}

export interface StartedApp {
  child: ChildProcess
  explainExit: () => string
}

/** Starts the app, under Xvfb if there is no display. What it says before it has a log of its own goes to another. */
export async function spawnApp(switches: string[], { detached }: { detached: boolean }): Promise<StartedApp> {
  const { electron, app, fallback } = readyRuntime()
  // `npm start` has said so already.
  if (fallback && !process.env.npm_lifecycle_event) console.error(FALLBACK_NOTICE)
  const home = createDataFolder()
  const logPath = join(home, 'start.log')
  const errorPath = join(home, START_ERROR_FILE)
  rmSync(errorPath, { force: true })
  const log = openSync(logPath, 'w', 0o600)
  const display = hasDisplay() ? undefined : await (await import('./virtual-display.ts')).startVirtualDisplay(log)

  // Chromium's sandbox refuses to run as root.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const platform = process.platform === 'linux' ? [ON_X11] : []
  const unattended = display ? ['--unattended', '--disable-gpu'] : []
  const args = [...sandbox, ...platform, ...(app ? [app] : []), ...switches, ...unattended]
  const apart = detached && process.platform === 'win32' ? startedApart(electron, args) : undefined
  const env = {
    ...process.env,
    ...display?.env,
    ...apart?.env,
    // An editor that is itself an Electron app sets this for the tools that it runs.
    ELECTRON_RUN_AS_NODE: undefined,
    ERRAND_NODE: process.execPath,
    ...(process.env.ERRAND_HOME && { ERRAND_HOME: home }),
  }
  const held = display ? [display.lifeline] : []
  const [command, ...rest] = apart?.command ?? [
    ...(detached && process.platform === 'linux' ? REAPER : []),
    electron,
    ...args,
  ]
  // PowerShell does not run when it is detached from every console.
  const manner = apart ? { windowsHide: true } : { detached }
  const child = spawn(command!, rest, { ...manner, cwd: home, env, stdio: ['ignore', log, log, ...held] })
  display?.lifeline.destroy()
  closeSync(log)

  let spawnError: Error | undefined
  child.on('error', (error) => (spawnError = error))
  const explainExit = (): string => {
    if (spawnError) return `Could not run ${electron}: ${spawnError.message}. Run "errand doctor".`
    if (existsSync(errorPath)) return readFileSync(errorPath, 'utf8')
    const lines = readFileSync(logPath, 'utf8').trim().split('\n')
    return `Errand stopped unexpectedly. Run "errand doctor". The end of ${logPath}:\n${lines.slice(-5).join('\n')}`
  }
  return { child, explainExit }
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Gives 0 for a lock that has just gone, or is not written yet. */
function readHolder(lock: string): number {
  try {
    return Number(readFileSync(lock, 'utf8'))
  } catch {
    return 0
  }
}

/** Of the commands that race to start the app, one does. The app's own lock is the last word if two get through. */
function claimStart(lock: string): boolean {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' })
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
    const written = statSync(lock, { throwIfNoEntry: false })?.mtimeMs
    if (written === undefined) return false
    const holder = readHolder(lock)
    // Age counts too, because a dead holder's number may have gone to another process.
    if ((holder && !isAlive(holder)) || Date.now() - written > LOCK_LIFETIME_MS) rmSync(lock, { force: true })
    return false
  }
}

export async function startInBackground<Client>(connect: () => Promise<Client | undefined>): Promise<Client> {
  // Set-up may take minutes, which must not count against the lock or the deadline.
  readyRuntime()
  const lock = join(createDataFolder(), 'starting')
  let hasLock = false
  let app: StartedApp | undefined
  try {
    for (const giveUpAt = Date.now() + START_DEADLINE_MS; Date.now() < giveUpAt; await sleep(POLL_MS)) {
      // In this order, because the last holder lets go only when its app answers.
      hasLock ||= claimStart(lock)
      const client = await connect()
      if (client) return client
      if (app && (app.child.exitCode || app.child.signalCode)) throw new Error(app.explainExit())
      // It ends quietly when another instance has the data folder, and that one may be on its way out.
      if (!hasLock || (app && app.child.exitCode !== 0)) continue
      app = await spawnApp(['--background', ...(hasDisplay() ? [] : ['--no-window'])], { detached: true })
      app.child.unref()
    }
    throw new Error('Errand did not start within a minute. Run "errand doctor".')
  } finally {
    if (hasLock) rmSync(lock, { force: true })
  }
}
