import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { basename, join, parse } from 'node:path'
import { shell, type DownloadItem } from 'electron'
import { hostOf } from '../../../shared/browser/addresses.ts'
import { isProgram, type Download, type DownloadsSummary } from '../../../shared/browser/download.ts'
import { userControls, type SpaceState } from '../../../shared/browser/space.ts'
import type { SavedFile } from '../../../shared/results/sources.ts'
import type { DownloadStore } from '../../store/library/download-store.ts'
import { originOf } from '../tabs/origins.ts'

const LONGEST_STEM = 60
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i

/** The Space that a file is saved for. */
export interface Downloader extends Pick<SpaceState, 'owner' | 'takenOver' | 'signedOut'> {
  readonly jar: string
  readonly activeTab?: { url: string }
}

/** Saves files into one folder, never over another file and never through a dialog, and lists them. */
export class Downloads {
  // Chromium creates a file some time after its path is chosen.
  private readonly reserved = new Set<string>()
  private readonly running = new Map<string, { download: Download; item: DownloadItem; space: Downloader }>()
  /** A signed-out Space's downloads are listed only for as long as it is open. */
  private readonly unstored = new Map<string, { download: Download; jar: string }>()
  private started = 0
  private revision = 0

  constructor(
    private readonly folder: string,
    private readonly store: DownloadStore,
    private readonly changed: () => void,
  ) {}

  get summary(): DownloadsSummary {
    const running = [...this.running.values()].map(({ download }) => download)
    const sum = (size: 'bytes' | 'totalBytes'): number => running.reduce((total, each) => total + each[size], 0)
    const isKnown = running.length > 0 && running.every(({ totalBytes }) => totalBytes > 0)
    const progress = isKnown ? sum('bytes') / sum('totalBytes') : undefined
    return { running: running.length, progress, started: this.started, revision: this.revision }
  }

  /** Latest first. */
  list(): Download[] {
    // One that is stored as running, and is not, was cut off when Errand ended.
    const stored = this.store
      .all()
      .map(
        (each) =>
          this.running.get(each.id)?.download ??
          (each.state === 'running' ? { ...each, state: 'failed' as const } : each),
      )
    const unstored = [...this.unstored.values()].map(({ download }) => download)
    return [...stored, ...unstored].toSorted((a, b) => b.startedAt - a.startedAt)
  }

  /** Must be called while `will-download` is being handled. */
  accept(item: DownloadItem, space: Downloader): { path: string; saved: Promise<SavedFile> } {
    const path = this.reserve(item.getFilename())
    item.setSavePath(path)
    const download = this.enter(space, path, item.getURL(), {
      state: 'running',
      bytes: 0,
      totalBytes: item.getTotalBytes(),
    })
    this.running.set(download.id, { download, item, space })
    const saved = new Promise<SavedFile>((resolve, reject) => {
      item.on('updated', (_, state) => {
        this.update(download, { bytes: item.getReceivedBytes(), totalBytes: item.getTotalBytes() })
        // An interrupted download waits to be resumed, and would never end.
        if (state === 'interrupted') setImmediate(() => item.cancel())
      })
      item.once('done', (_, state) => {
        this.reserved.delete(path)
        this.running.delete(download.id)
        const loss = download.state === 'cancelled' ? 'cancelled' : 'failed'
        this.update(download, { state: state === 'completed' ? 'saved' : loss, bytes: item.getReceivedBytes() })
        if (!space.signedOut) this.store.put(download)
        if (state === 'completed') resolve({ path, bytes: download.bytes })
        else reject(new Error(`The download of ${download.name} broke off, and nothing was saved.`))
      })
    })
    return { path, saved }
  }

  async write(name: string, content: string | Uint8Array, space: Downloader): Promise<SavedFile> {
    const path = this.reserve(name)
    await writeFile(path, content, { flag: 'wx' }).finally(() => this.reserved.delete(path))
    const bytes = Buffer.byteLength(content)
    this.enter(space, path, space.activeTab?.url ?? '', { state: 'saved', bytes, totalBytes: bytes })
    return { path, bytes }
  }

  cancel(id: string): void {
    const running = this.running.get(id)
    if (!running) return
    running.download.state = 'cancelled'
    running.item.cancel()
  }

  /** An agent's download may have no end, and nobody is left to wait for it. The user's own go on. */
  cancelAllOf(closed: Downloader): void {
    for (const [id, { space }] of this.running) if (space === closed) this.cancel(id)
  }

  async open(id: string): Promise<void> {
    const { path, name } = this.onDisk(id)
    if (isProgram(name)) throw new Error(`${name} is a program. If you trust it, run it from its folder.`)
    const problem = await shell.openPath(path)
    if (problem) throw new Error(`${name} could not be opened. ${problem}`)
  }

  show(id: string): void {
    shell.showItemInFolder(this.onDisk(id).path)
  }

  /** Takes ended downloads off the list. The files stay. */
  forget(isMeant: (download: Download) => boolean): void {
    for (const { id } of this.list().filter((each) => each.state !== 'running' && isMeant(each))) {
      this.unstored.delete(id)
      this.store.delete(id)
    }
    this.noteChange()
  }

  forgetJar(emptied: string): void {
    for (const [id, { jar }] of this.unstored) {
      if (jar !== emptied) continue
      this.cancel(id)
      this.unstored.delete(id)
    }
    this.noteChange()
  }

  private onDisk(id: string): Download {
    const download = this.list().find((each) => each.id === id && each.state === 'saved')
    if (download && existsSync(download.path)) return download
    throw new Error(`${download?.name ?? 'That file'} has been moved or deleted.`)
  }

  private enter(
    space: Downloader,
    path: string,
    url: string,
    progress: Pick<Download, 'state' | 'bytes' | 'totalBytes'>,
  ): Download {
    const download = {
      id: randomUUID(),
      path,
      name: basename(path),
      site: hostOf(originOf(url)),
      startedAt: Date.now(),
      ...progress,
    }
    if (space.signedOut) this.unstored.set(download.id, { download, jar: space.jar })
    else this.store.put(download)
    if (userControls(space)) this.started++
    this.noteChange()
    return download
  }

  private update(download: Download, news: Partial<Download>): void {
    Object.assign(download, news)
    this.noteChange()
  }

  private noteChange(): void {
    this.revision++
    this.changed()
  }

  private reserve(suggested: string): string {
    mkdirSync(this.folder, { recursive: true })
    const plain = suggested.replace(/[\\/:*?"<>|\p{C}]/gu, '_').replace(/^[.\s]+/, '')
    const { name, ext } = parse(plain.replace(WINDOWS_DEVICE, '_$&') || 'download')
    const stem = Array.from(name).slice(0, LONGEST_STEM).join('')
    for (let copy = 0; ; copy++) {
      const path = join(this.folder, `${stem}${copy > 0 ? ` (${copy})` : ''}${ext.slice(0, 12)}`)
      if (this.reserved.has(path) || existsSync(path)) continue
      this.reserved.add(path)
      return path
    }
  }
}
