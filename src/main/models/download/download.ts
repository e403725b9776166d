import { basename, join } from 'node:path'
import type { DownloadableModel } from '../../../shared/model.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import { type CatalogEntry, downloadUrl } from './catalog.ts'
import { partOf, sizeOf, transferFile } from './transfer.ts'

const PROGRESS_INTERVAL_MS = 300

export interface DownloadOptions {
  folder: string
  fetch: typeof fetch
  onChange: () => void
}

interface Attempt {
  state: 'downloading' | 'verifying'
  receivedBytes: number
  pause: AbortController
}

/** One downloadable model. Between attempts the disk is the only record, so a restart loses nothing. */
export class Download {
  readonly path: string
  private attempt: Attempt | undefined
  private latest: Promise<void> = Promise.resolve()
  private error: string | undefined
  private nextReport?: NodeJS.Timeout

  constructor(
    readonly entry: CatalogEntry,
    private readonly options: DownloadOptions,
  ) {
    this.path = join(options.folder, basename(entry.hubPath))
  }

  state(): DownloadableModel {
    const { id, name, bytes } = this.entry
    const model = { id, name, bytes }
    if (this.attempt) return { ...model, state: this.attempt.state, receivedBytes: this.attempt.receivedBytes }
    if (this.isReady()) return { ...model, state: 'ready', receivedBytes: bytes }
    const receivedBytes = sizeOf(partOf(this.path))
    if (this.error) return { ...model, state: 'failed', receivedBytes, error: this.error }
    return { ...model, state: 'absent', receivedBytes }
  }

  /** Starts the download, or joins the one under way. Rejects if it fails or is paused. */
  async complete(): Promise<void> {
    if (this.attempt) return this.latest
    if (this.isReady()) return
    const receivedBytes = sizeOf(partOf(this.path))
    this.attempt = { state: 'downloading', receivedBytes, pause: new AbortController() }
    this.error = undefined
    this.latest = this.run(this.attempt, this.latest)
    this.report()
    return this.latest
  }

  pause(): void {
    if (!this.attempt) return
    this.attempt.pause.abort(new Error(`The download of ${this.entry.name} is paused. Resume it, then try again.`))
    this.attempt = undefined
    this.report()
  }

  private isReady(): boolean {
    return sizeOf(this.path) === this.entry.bytes
  }

  private async run(attempt: Attempt, previous: Promise<void>): Promise<void> {
    const { signal } = attempt.pause
    try {
      // A paused attempt may still be writing its last chunk, or renaming the finished file.
      await previous.catch(() => undefined)
      signal.throwIfAborted()
      if (!this.isReady()) await this.transfer(attempt)
    } catch (error) {
      signal.throwIfAborted()
      this.error = messageOf(error)
      throw new Error(`${this.entry.name} could not be downloaded. ${this.error}`, { cause: error })
    } finally {
      if (this.attempt === attempt) {
        this.attempt = undefined
        this.report()
      }
    }
  }

  private transfer(attempt: Attempt): Promise<void> {
    return transferFile({
      url: downloadUrl(this.entry),
      path: this.path,
      bytes: this.entry.bytes,
      sha256: this.entry.sha256,
      fetch: this.options.fetch,
      signal: attempt.pause.signal,
      onProgress: (receivedBytes) => {
        attempt.receivedBytes = receivedBytes
        this.nextReport ??= setTimeout(() => this.report(), PROGRESS_INTERVAL_MS).unref()
      },
      onVerify: () => {
        attempt.state = 'verifying'
        this.report()
      },
    })
  }

  private report(): void {
    clearTimeout(this.nextReport)
    this.nextReport = undefined
    this.options.onChange()
  }
}
