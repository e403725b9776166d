import { existsSync, mkdirSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join, parse } from 'node:path'
import type { DownloadItem } from 'electron'
import type { SavedFile } from '../../shared/task.ts'

const LONGEST_STEM = 60

/** Saves files into one folder, never over another file and never through a dialog. */
export class Downloads {
  // Chromium creates a file some time after its path is chosen.
  private readonly reserved = new Set<string>()

  constructor(private readonly folder: string) {}

  /** Must be called while `will-download` is being handled. */
  accept(item: DownloadItem): { path: string; saved: Promise<SavedFile> } {
    const path = this.reserve(item.getFilename())
    item.setSavePath(path)
    const saved = new Promise<SavedFile>((resolve, reject) => {
      // An interrupted download waits to be resumed, and would never end.
      item.on('updated', (_, state) => state === 'interrupted' && setImmediate(() => item.cancel()))
      item.once('done', (_, state) => {
        this.reserved.delete(path)
        if (state === 'completed') resolve({ path, bytes: item.getReceivedBytes() })
        else reject(new Error(`The download of ${parse(path).base} broke off, and nothing was saved.`))
      })
    })
    return { path, saved }
  }

  async write(name: string, content: string | Uint8Array): Promise<SavedFile> {
    const path = this.reserve(name)
    await writeFile(path, content, { flag: 'wx' }).finally(() => this.reserved.delete(path))
    return { path, bytes: Buffer.byteLength(content) }
  }

  private reserve(suggested: string): string {
    mkdirSync(this.folder, { recursive: true })
    const { name, ext } = parse(suggested.replace(/[\\/:*?"<>|\p{C}]/gu, '_').replace(/^[.\s]+/, '') || 'download')
    const stem = Array.from(name).slice(0, LONGEST_STEM).join('')
    for (let copy = 0; ; copy++) {
      const path = join(this.folder, `${stem}${copy > 0 ? ` (${copy})` : ''}${ext.slice(0, 12)}`)
      if (this.reserved.has(path) || existsSync(path)) continue
      this.reserved.add(path)
      return path
    }
  }
}
