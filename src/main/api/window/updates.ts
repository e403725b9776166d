import { z } from 'zod'
import type { UpdateState } from '../../../shared/bridge.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import type { Setting } from '../../store/settings.ts'

interface UpdateDependencies {
  version: string
  /** An address that answers as GitHub's API does for a repository's latest release. */
  latestRelease: string | undefined
  isOn: Setting<boolean>
  fetch: (url: string, init: RequestInit) => Promise<Response>
  changed: () => void
}

const CHECK_INTERVAL_MS = 24 * 60 * 60 * 1000
const TIMEOUT_MS = 20_000
const releaseSchema = z.object({
  tag_name: z.string().regex(/^v?\d+\.\d+\.\d+$/),
  html_url: z.url({ protocol: /^https?$/ }),
})

/** Asks daily whether there is a newer release, once the user has switched that on. It installs nothing. */
export class Updates {
  private found: UpdateState['found']
  private timer?: NodeJS.Timeout

  constructor(private readonly dependencies: UpdateDependencies) {
    this.schedule()
  }

  get state(): UpdateState {
    const { version, latestRelease, isOn } = this.dependencies
    return { version, canCheck: latestRelease !== undefined, isOn: isOn.get() ?? false, found: this.found }
  }

  setOn(isOn: boolean): void {
    this.dependencies.isOn.set(isOn)
    this.schedule()
    this.dependencies.changed()
  }

  async check(): Promise<void> {
    const { version: current, latestRelease, fetch, changed } = this.dependencies
    if (!latestRelease) return
    try {
      const response = await fetch(latestRelease, { credentials: 'omit', signal: AbortSignal.timeout(TIMEOUT_MS) })
      if (!response.ok) throw new Error(`The server answered ${response.status}.`)
      const { data } = releaseSchema.safeParse(await response.json().catch(() => undefined))
      if (!data) throw new Error('The server did not describe a release.')
      const version = data.tag_name.replace(/^v/, '')
      const isNewer = version.localeCompare(current, 'en', { numeric: true }) > 0
      this.found = isNewer ? { kind: 'newer', version, url: data.html_url } : { kind: 'current' }
    } catch (error) {
      this.found = { kind: 'failed', reason: messageOf(error) }
    }
    changed()
  }

  private schedule(): void {
    clearInterval(this.timer)
    if (!this.state.isOn) return
    this.timer = setInterval(() => void this.check(), CHECK_INTERVAL_MS)
    void this.check()
  }
}
