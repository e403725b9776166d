import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { promisify } from 'node:util'
import { app } from 'electron'
import type { AppUpdater } from 'electron-updater'
import { quitNow } from '../../../browser/quitting.ts'
import { CHANNEL } from './release.ts'

const run = promisify(execFile)
const DAMAGED = 'The download does not match its checksum, so it was not used.'
/** How pkexec ends when its question is dismissed, and when the password is not accepted. */
const NOT_AUTHORISED = new Set<unknown>([126, 127])

async function checksumOf(file: string): Promise<string> {
  const hash = createHash('sha512')
  await pipeline(createReadStream(file), hash)
  return hash.digest('base64')
}

/** The library would freeze the window while it asks for the password, and takes a refusal for success. */
async function installDeb(file: string, checksums: string[]): Promise<void> {
  // It may have lain in the cache for days.
  if (!checksums.includes(await checksumOf(file))) {
    await rm(file)
    throw new Error(DAMAGED)
  }
  await run('pkexec', ['--disable-internal-agent', 'apt-get', 'install', '--yes', '--no-remove', file]).catch(
    (cause: { code: unknown; stderr?: string }) => {
      const reason = NOT_AUTHORISED.has(cause.code)
        ? 'It needs an administrator’s password.'
        : cause.stderr?.trim().split('\n').at(-1) || 'The package manager could not be started.'
      throw new Error(reason, { cause })
    },
  )
}

/** Replaces this copy of Errand with a release. A deb needs a password, so it alone is not installed at a quit. */
export class Installer {
  private updater?: AppUpdater
  private downloaded?: { file: string; checksums: string[] }

  /** Gives nothing for a copy that no installer put in place: a clone, an npm install or an unpacked archive. */
  static async forThisCopy(): Promise<Installer | undefined> {
    if (process.platform !== 'linux') return app.isPackaged ? new Installer(false) : undefined
    const owner = await run('dpkg-query', ['--search', process.execPath]).catch(() => undefined)
    return owner?.stdout.startsWith('errand:') ? new Installer(true) : undefined
  }

  private constructor(readonly isDeb: boolean) {}

  /** Ends once the installer is on disk and matches its checksum. After an abort it is not installed at a quit. */
  async download(feed: string, version: string, signal: AbortSignal): Promise<void> {
    const updater = (this.updater ??= await this.createUpdater())
    updater.setFeedURL({ provider: 'generic', url: feed, channel: CHANNEL })
    const found = await updater.checkForUpdates().catch((cause: unknown) => {
      throw new Error('The release’s list of files could not be read.', { cause })
    })
    if (found?.updateInfo.version !== version) throw new Error('The release’s files are for another version.')
    signal.throwIfAborted()
    updater.autoInstallOnAppQuit = !this.isDeb
    signal.addEventListener('abort', () => {
      updater.autoInstallOnAppQuit = false
      found.cancellationToken?.cancel()
    })
    const [file] = await updater.downloadUpdate(found.cancellationToken).catch((cause: { code?: string }) => {
      throw new Error(cause.code === 'ERR_CHECKSUM_MISMATCH' ? DAMAGED : 'It could not be downloaded and checked.', {
        cause,
      })
    })
    this.downloaded = { file: file!, checksums: found.updateInfo.files.map(({ sha512 }) => sha512) }
  }

  async installAndRestart(): Promise<void> {
    if (this.isDeb) {
      await installDeb(this.downloaded!.file, this.downloaded!.checksums)
      app.relaunch({
        execPath: process.execPath,
        args: process.argv.slice(1).filter((each) => each !== '--background'),
      })
    }
    await quitNow()
    if (!this.isDeb) this.updater!.quitAndInstall(true, true)
  }

  /** The library is loaded only when there is something to download. */
  private async createUpdater(): Promise<AppUpdater> {
    const { DebUpdater, MacUpdater, NsisUpdater } = await import('electron-updater')
    const updater = new (this.isDeb ? DebUpdater : process.platform === 'darwin' ? MacUpdater : NsisUpdater)()
    updater.logger = null
    updater.autoDownload = false
    updater.disableDifferentialDownload = updater.disableWebInstaller = true
    // The library would send a lasting number that identifies this computer.
    updater.requestHeaders = { 'x-user-staging-id': 'none' }
    if (this.isDeb) {
      // The package manager has vouched for this copy, whatever Electron takes it for.
      updater.forceDevUpdateConfig = true
      updater.updateConfigPath = join(app.getAppPath(), 'resources', 'deb-update.yml')
    }
    return updater
  }
}
