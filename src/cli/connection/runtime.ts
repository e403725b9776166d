import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

export interface Runtime {
  electron: string
  /** The folder to give Electron. A packaged app needs none. */
  app?: string
  /** The old engine that set-up falls back on when Electron cannot be downloaded. */
  fallback: boolean
}

export const FALLBACK_NOTICE =
  'Errand is running on its fallback engine, where only local pages open. To get the current Electron, set ELECTRON_MIRROR and start Errand again.'

const ROOT = join(__dirname, '..', '..')
/** From a packaged app's resources folder. */
const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = { darwin: '../MacOS/Errand', win32: '../Errand.exe' }

/** An installed package's own folder may be read-only. */
function cacheFolder(): string {
  return existsSync(join(ROOT, 'src')) ? join(ROOT, '.cache') : join(homedir(), '.cache', 'errand', ERRAND_VERSION)
}

export function installedRuntime(): Runtime | undefined {
  if (existsSync(join(ROOT, 'app.asar')))
    return { electron: join(ROOT, EXECUTABLES[process.platform] ?? '../errand-browser'), fallback: false }
  if (process.env.ERRAND_ELECTRON) return { electron: process.env.ERRAND_ELECTRON, app: ROOT, fallback: false }
  const record = join(cacheFolder(), 'runtime.json')
  const runtime = existsSync(record) ? (JSON.parse(readFileSync(record, 'utf8')) as Runtime) : undefined
  return runtime && existsSync(runtime.electron) ? { ...runtime, app: ROOT } : undefined
}

export function missingElectron({ electron }: Runtime): string {
  return `ERRAND_ELECTRON names ${electron}, which does not exist. Correct or unset it.`
}

function setUp(): void {
  const env = { ...process.env, ERRAND_CACHE: cacheFolder() }
  const { status } = spawnSync(process.execPath, [join(ROOT, 'scripts', 'setup.js')], { env, stdio: ['ignore', 2, 2] })
  if (status !== 0) throw new Error('Errand could not be set up. The lines above say why.')
}

let ready: Runtime | undefined

export function readyRuntime(): Runtime {
  if (ready) return ready
  const found = installedRuntime()
  // The fallback needs its own SQLite in this copy of the package, and is left as soon as a mirror is named.
  if (!found || (found.fallback && (process.env.ELECTRON_MIRROR || !cacheFolder().startsWith(ROOT)))) setUp()
  const runtime = installedRuntime()!
  if (!existsSync(runtime.electron)) throw new Error(missingElectron(runtime))
  return (ready = runtime)
}
