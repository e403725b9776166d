import type { Installation, UpdateState } from '../../../../shared/bridge.ts'
import { messageOf } from '../../../../shared/text/strings.ts'
import { mayQuit } from '../../../browser/quitting.ts'
import type { Setting } from '../../../store/settings.ts'
import { Installer } from './installer.ts'
import { fetchRelease, type Release } from './release.ts'

interface UpdateDependencies {
  version: string
  /** An address that answers as GitHub's API does for a repository's latest release. */
  latestRelease: string | undefined
  isOn: Setting<boolean>
  installs: Setting<boolean>
  fetch: (url: string, init: RequestInit) => Promise<Response>
  changed: () => void
}

const CHECK_INTERVAL_MS = 24 * 60 * 60 * 1000
/** A start often comes before the network does. */
const RETRY_MS = 60 * 60 * 1000

/** Asks daily whether there is a newer release, and installs it. The user switches on each of the two. */
export class Updates {
  private found: UpdateState['found']
  private installation?: Installation
  private installer?: Installer
  private readonly installerKnown?: Promise<void>
  private download?: AbortController
  private timer?: NodeJS.Timeout

  constructor(private readonly dependencies: UpdateDependencies) {
    if (dependencies.latestRelease === undefined) return
    this.installerKnown = Installer.forThisCopy().then((installer) => {
      this.installer = installer
      dependencies.changed()
    })
    if (this.state.isOn) void this.check()
  }

  get state(): UpdateState {
    const { version, latestRelease, isOn, installs } = this.dependencies
    const { found, installation, installer } = this
    return {
      version,
      canCheck: latestRelease !== undefined,
      canInstall: installer && (installer.isDeb ? 'withPassword' : 'atQuit'),
      isOn: isOn.get() ?? false,
      installs: installs.get() ?? false,
      found,
      installation,
    }
  }

  /** Nothing is installed without the check. */
  choose({ isOn, installs }: Pick<UpdateState, 'isOn' | 'installs'>): void {
    this.dependencies.isOn.set(isOn)
    this.dependencies.installs.set(isOn && installs)
    if (!this.state.installs) {
      this.download?.abort()
      this.installation = undefined
    }
    if (isOn) void this.check()
    else clearTimeout(this.timer)
    this.dependencies.changed()
  }

  async check(): Promise<void> {
    const { version: current, latestRelease, fetch, changed } = this.dependencies
    if (!latestRelease) return
    try {
      const [release] = await Promise.all([fetchRelease(latestRelease, fetch), this.installerKnown])
      const isNewer = release.version.localeCompare(current, 'en', { numeric: true }) > 0
      this.found = isNewer ? { kind: 'newer', version: release.version, url: release.page } : { kind: 'current' }
      if (isNewer && this.state.installs) await this.fetchInstaller(release)
    } catch (error) {
      this.found = { kind: 'failed', reason: messageOf(error) }
    }
    clearTimeout(this.timer)
    const wait = this.found.kind === 'failed' ? RETRY_MS : CHECK_INTERVAL_MS
    if (this.state.isOn) this.timer = setTimeout(() => void this.check(), wait)
    changed()
  }

  /** Pages may warn of unsaved changes first. */
  async restart(): Promise<void> {
    const { installer, installation } = this
    if (!installer || installation?.kind !== 'ready') return
    this.report({ ...installation, kind: 'installing' })
    try {
      if (await mayQuit()) await installer.installAndRestart()
      else this.report(installation)
    } catch (error) {
      this.fail(installation.version, error)
    }
  }

  private async fetchInstaller({ version, feed }: Release): Promise<void> {
    const { installer, installation } = this
    const isUnderWay = installation?.kind === 'downloading' || installation?.kind === 'installing'
    if (!installer || isUnderWay || (installation?.kind === 'ready' && installation.version === version)) return
    const { signal } = (this.download = new AbortController())
    this.report({ kind: 'downloading', version })
    try {
      if (!feed) throw new Error('The release has no installer that can be fetched safely.')
      await installer.download(feed, version, signal)
      if (!signal.aborted) this.report({ kind: 'ready', version })
    } catch (error) {
      if (!signal.aborted) this.fail(version, error)
    }
  }

  private fail(version: string, error: unknown): void {
    console.error(error)
    this.report({ kind: 'failed', version, reason: messageOf(error) })
  }

  private report(installation: Installation): void {
    this.installation = installation
    this.dependencies.changed()
  }
}
