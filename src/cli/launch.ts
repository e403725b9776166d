import { spawn, spawnSync, type ChildProcess, type SpawnOptions } from 'node:child_process'
import { existsSync, mkdirSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { dataFolder } from '../shared/home.ts'

export interface Runtime {
  electron: string
  /** The old engine that set-up falls back on when Electron cannot be downloaded. */
  fallback: boolean
}

export const ROOT = join(__dirname, '..', '..')
export const FALLBACK_NOTICE =
  'Errand is running on its fallback engine, where only local pages open. Set ELECTRON_MIRROR and run npm start to get the current Electron.'
const START_DEADLINE_MS = 60_000
const POLL_MS = 8

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

export function installedRuntime(): Runtime | undefined {
  if (process.env.ERRAND_ELECTRON) return { electron: process.env.ERRAND_ELECTRON, fallback: false }
  const record = join(ROOT, '.cache', 'runtime.json')
  const runtime = existsSync(record) ? (JSON.parse(readFileSync(record, 'utf8')) as Runtime) : undefined
  return runtime && existsSync(runtime.electron) ? runtime : undefined
}

function readyRuntime(): Runtime {
  if (!installedRuntime()) spawnSync(process.execPath, [join(ROOT, 'scripts', 'setup.js')], { stdio: ['ignore', 2, 2] })
  const runtime = installedRuntime()
  if (!runtime) throw new Error('Electron is not installed. Run "npm start" in the Errand folder to see why.')
  if (!existsSync(runtime.electron)) throw new Error(`ERRAND_ELECTRON names ${runtime.electron}, which does not exist.`)
  return runtime
}

/** Starts the app, under Xvfb if there is no display. Its output goes to a log in the data folder. */
export function spawnApp(
  switches: string[],
  options: SpawnOptions,
): { child: ChildProcess; explainExit: () => string } {
  const { electron } = readyRuntime()
  // Chromium's sandbox refuses to run as root.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const app = [electron, ...sandbox, ROOT, ...switches]
  const [command, ...args] = hasDisplay()
    ? app
    : ['xvfb-run', '-a', '-s', '-screen 0 1920x1080x24', ...app, '--unattended', '--disable-gpu']
  const home = dataFolder()
  mkdirSync(home, { recursive: true, mode: 0o700 })
  const logPath = join(home, 'errand.log')
  const log = openSync(logPath, 'w', 0o600)
  // An editor that is itself an Electron app sets ELECTRON_RUN_AS_NODE for the tools that it runs.
  const env = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: undefined,
    ERRAND_NODE: process.execPath,
    ...(process.env.ERRAND_HOME && { ERRAND_HOME: home }),
  }
  const child = spawn(command!, args, { ...options, cwd: ROOT, env, stdio: ['ignore', log, log] })

  let spawnError: Error | undefined
  child.on('error', (error) => (spawnError = error))
  const explainExit = (): string => {
    if (spawnError) return `Could not run ${command}: ${spawnError.message}. Run "errand doctor".`
    const lines = readFileSync(logPath, 'utf8').trim().split('\n')
    return (
      lines.find((line) => line.startsWith('Errand could not start')) ??
      `Errand stopped unexpectedly. The end of ${logPath}:\n${lines.slice(-5).join('\n')}`
    )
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

/** Of the commands that race to start the app, one does. The app's own lock is the last word if two get through. */
function claimStart(lock: string): boolean {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' })
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
    const holder = Number(readFileSync(lock, { encoding: 'utf8', flag: 'a+' }))
    const isAbandoned = holder
      ? !isAlive(holder)
      : Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? 0) > 1000
    if (isAbandoned) rmSync(lock, { force: true })
    return false
  }
}

export async function startInBackground<Client>(connect: () => Promise<Client | undefined>): Promise<Client> {
  const { fallback } = readyRuntime()
  mkdirSync(dataFolder(), { recursive: true, mode: 0o700 })
  const lock = join(dataFolder(), 'starting')
  let started: ReturnType<typeof spawnApp> | undefined
  try {
    for (const giveUpAt = Date.now() + START_DEADLINE_MS; Date.now() < giveUpAt; await sleep(POLL_MS)) {
      const client = await connect()
      if (client) return client
      if (started && (started.child.exitCode || started.child.signalCode)) throw new Error(started.explainExit())
      // It ends quietly when another instance has the data folder, and that one may be on its way out.
      if (started ? started.child.exitCode !== 0 : !claimStart(lock)) continue
      if (fallback && !started && !process.env.npm_lifecycle_event) console.error(FALLBACK_NOTICE)
      started = spawnApp(['--background', ...(hasDisplay() ? [] : ['--no-window'])], { detached: true })
      started.child.unref()
    }
    throw new Error('Errand did not start within a minute. Run "errand doctor".')
  } finally {
    if (started) rmSync(lock, { force: true })
  }
}
