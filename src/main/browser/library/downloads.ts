import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { shell, type DownloadItem, type Session } from 'electron'
import { hostOf } from '../../../shared/browser/addresses.ts'
import { isProgram, type Download, type DownloadsSummary } from '../../../shared/browser/download.ts'
import { userControls, type SpaceState } from '../../../shared/browser/space.ts'
import type { SavedFile } from '../../../shared/results/sources.ts'
import { addressToKeep } from '../../../shared/secrets/addresses.ts'
import type { DownloadStore } from '../../store/library/download-store.ts'
import { originOf } from '../tabs/origins.ts'
import { partialOf, type DownloadFolder } from './download-folder.ts'
import { storableUrl } from './storable.ts'

/** The Space that a file is saved for. */
export interface Downloader extends Pick<SpaceState, 'owner' | 'takenOver' | 'signedOut'> {
  readonly jar: string
  readonly activeTab?: { url: string }
}

interface Running {
  download: Download
  item: DownloadItem
  space: Downloader
  saved: Promise<SavedFile>
}

/** Saves files into one folder, never over another file and never through a dialog, and lists them. */
export class Downloads {
  private readonly running = new Map<string, Running>()
  /** This run's sources, by download. One that may hold a secret is kept only here. */
  private readonly sources = new Map<string, Download['source']>()
  /** The downloads that have been asked for again, and whose servers have yet to answer. */
  private readonly retried = new Map<string, Download>()
  /** A signed-out Space's downloads are listed only for as long as it is open. */
  private readonly unstored = new Map<string, { download: Download; jar: string }>()
  private started = 0
  private failed = 0
  private revision = 0

  constructor(
    readonly folder: DownloadFolder,
    private readonly store: DownloadStore,
    private readonly changed: () => void,
  ) {
    // One that is stored as running was cut off when Errand was killed.
    for (const download of store.all().filter(({ state }) => state === 'running'))
      folder
        .abandon(download.path)
        .then(() => store.put({ ...download, state: 'failed' }))
        .catch(console.error)
  }

  get summary(): DownloadsSummary {
    const running = [...this.running.values()].map(({ download }) => download)
    const sum = (size: 'bytes' | 'totalBytes'): number => running.reduce((total, each) => total + each[size], 0)
    const isKnown = running.length > 0 && running.every(({ totalBytes }) => totalBytes > 0)
    const progress = isKnown ? sum('bytes') / sum('totalBytes') : undefined
    return { running: running.length, progress, failed: this.failed, started: this.started, revision: this.revision }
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
    return [...stored, ...unstored]
      .map((each) => ({ ...each, source: this.sources.get(each.id) ?? each.source }))
      .toSorted((a, b) => b.startedAt - a.startedAt)
  }

  /** Of every cookie jar, or of one. */
  runningNames(jar?: string): string[] {
    const running = [...this.running.values()].filter(({ space }) => jar === undefined || space.jar === jar)
    return running.map(({ download }) => download.name)
  }

  /** Must be called while `will-download` is being handled. The answer to a form cannot be asked for again. */
  accept(item: DownloadItem, space: Downloader, isAnswerToForm = false): { path: string; saved: Promise<SavedFile> } {
    const path = this.folder.reserve(item.getFilename())
    item.setSavePath(partialOf(path))
    const [url = ''] = item.getURLChain()
    const source = /^https?:/.test(url) && !isAnswerToForm ? { url, jar: space.jar } : undefined
    const mayBeStored = userControls(space) && storableUrl(url) === url && addressToKeep(url) === url
    const download = this.enter(space, path, item.getURL(), {
      state: 'running',
      bytes: 0,
      totalBytes: item.getTotalBytes(),
      source: mayBeStored ? source : undefined,
    })
    this.sources.set(download.id, source)
    const saved = this.follow(item, download).then(async (news) => {
      if (news.state === 'saved') this.sources.delete(download.id)
      else await this.folder.abandon(path)
      this.running.delete(download.id)
      if (news.state === 'failed' && userControls(space)) this.failed++
      this.update(download, news)
      if (!space.signedOut) this.store.put(download)
      if (news.state === 'saved') return { path: download.path, bytes: download.bytes }
      throw new Error(`The download of ${download.name} broke off, and nothing was saved.`)
    })
    this.running.set(download.id, { download, item, space, saved })
    return { path, saved }
  }

  /** Starts a failed or cancelled download again, from its beginning. */
  retry(id: string, sessionOf: (jar: string) => Session): void {
    const download = this.list().find((each) => each.id === id && each.state !== 'running')
    if (!download?.source) throw new Error('Download that file again from its page.')
    const session = sessionOf(download.source.jar)
    this.retried.set(id, download)
    session.downloadURL(download.source.url)
  }

  /** Takes a download that no tab began, if `retry` asked for it. It replaces the old one in the list. */
  acceptRetry(item: DownloadItem, jar: string): boolean {
    const [url] = item.getURLChain()
    const old = [...this.retried.values()].find(({ source }) => source!.jar === jar && source!.url === url)
    if (!old) return false
    const signedOut = this.unstored.has(old.id)
    this.remove(old.id)
    // The list tells of a failure.
    this.accept(item, { owner: 'user', takenOver: false, signedOut, jar }).saved.catch(() => {})
    return true
  }

  async write(name: string, content: string | Uint8Array, space: Downloader): Promise<SavedFile> {
    const reserved = this.folder.reserve(name)
    try {
      await writeFile(partialOf(reserved), content, { flag: 'wx' })
      const [path, bytes] = [await this.folder.finish(reserved), Buffer.byteLength(content)]
      this.enter(space, path, space.activeTab?.url ?? '', { state: 'saved', bytes, totalBytes: bytes })
      return { path, bytes }
    } catch (error) {
      await this.folder.abandon(reserved)
      throw error
    }
  }

  /** Errand is quitting. They are listed as failed, and leave no partial file. */
  async stopAll(): Promise<void> {
    const running = [...this.running.values()]
    for (const { item } of running) item.cancel()
    await Promise.allSettled(running.map(({ saved }) => saved))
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
    for (const { id } of this.list().filter((each) => each.state !== 'running' && isMeant(each))) this.remove(id)
    this.noteChange()
  }

  forgetJar(emptied: string): void {
    for (const [id, { jar }] of this.unstored) {
      if (jar !== emptied) continue
      this.cancel(id)
      this.remove(id)
    }
    this.noteChange()
  }

  /** Settles with how the download ended, once a whole file has its name. */
  private async follow(item: DownloadItem, download: Download): Promise<Partial<Download>> {
    item.on('updated', (_, state) => {
      this.update(download, { bytes: item.getReceivedBytes(), totalBytes: item.getTotalBytes() })
      // An interrupted download waits to be resumed, and would never end.
      if (state === 'interrupted') setImmediate(() => item.cancel())
    })
    const { state, bytes } = await new Promise<{ state: string; bytes: number }>((resolve) =>
      item.once('done', (_, ending) => resolve({ state: ending, bytes: item.getReceivedBytes() })),
    )
    const path = state === 'completed' && (await this.folder.finish(download.path).catch(console.error))
    if (path) return { state: 'saved', bytes, path, name: basename(path), source: undefined }
    return { state: download.state === 'cancelled' ? 'cancelled' : 'failed', bytes }
  }

  private remove(id: string): void {
    for (const kept of [this.unstored, this.sources, this.retried, this.store]) kept.delete(id)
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
    progress: Pick<Download, 'state' | 'bytes' | 'totalBytes' | 'source'>,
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
}
