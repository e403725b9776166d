import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Setting } from '../../store/settings.ts'

const PARTIAL = '.part'
/** File systems allow 255 bytes, and the name may yet get a number and a suffix or two. */
const LONGEST_NAME_BYTES = 225
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i
const EXTENSION = /(\.tar(?=\.)|\.user(?=\.js$))?(\.[^.\s]{1,24})?$/i

/** A name that is safe on any system. Copies after the first get a number, in front of the whole extension. */
export function fileName(suggested: string, copy = 0): string {
  const plain = suggested.replace(/[\\/:*?"<>|\p{C}]/gu, '_').replace(/^[.\s]+/, '')
  const name = (plain.slice(0, plain.search(/(?<![.\s])[.\s]*$/)) || 'download').replace(WINDOWS_DEVICE, '_$&')
  const at = name.search(EXTENSION)
  const extension = name.slice(at)
  // This stops before a character that does not fit whole.
  const room = new Uint8Array(LONGEST_NAME_BYTES - Buffer.byteLength(extension))
  const { read } = new TextEncoder().encodeInto(name.slice(0, at), room)
  return `${name.slice(0, read)}${copy > 0 ? ` (${copy})` : ''}${extension}`
}

/** Where a file is written until it is whole. */
export function partialOf(path: string): string {
  return path + PARTIAL
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK)
    return statSync(folder).isDirectory()
  } catch {
    return false
  }
}

/** The folder that downloads go to. A file gets its name there only once it is whole, and never another file's. */
export class DownloadFolder {
  // Chromium creates a file some time after its path is chosen.
  private readonly reserved = new Set<string>()

  constructor(
    private readonly usual: string,
    private readonly chosen: Setting<string>,
  ) {}

  /** The usual folder stands in while the chosen one is gone, as on a drive that was unplugged. */
  get state(): { path: string; missing?: string } {
    const chosen = this.chosen.get() ?? this.usual
    return chosen === this.usual || isWritable(chosen) ? { path: chosen } : { path: this.usual, missing: chosen }
  }

  choose(folder: string): void {
    if (!isWritable(folder)) throw new Error(`Errand cannot save files in ${folder}. Choose another folder.`)
    this.chosen.set(folder)
  }

  /** Returns the path that the file is to have. `finish` or `abandon` must follow. */
  reserve(suggested: string, folder = this.state.path): string {
    mkdirSync(folder, { recursive: true })
    for (let copy = 0; ; copy++) {
      const path = join(folder, fileName(suggested, copy))
      const both = [path, partialOf(path)]
      if (both.some((each) => this.reserved.has(each.toLowerCase()) || existsSync(each))) continue
      for (const each of both) this.reserved.add(each.toLowerCase())
      return path
    }
  }

  /** Gives the file its name, or the next free one if another program has taken that meanwhile. */
  async finish(path: string): Promise<string> {
    const free = existsSync(path) ? this.reserve(basename(path), dirname(path)) : path
    await rename(partialOf(path), free).finally(() => this.release(free))
    this.release(path)
    return free
  }

  async abandon(path: string): Promise<void> {
    await rm(partialOf(path), { force: true }).catch(console.error)
    this.release(path)
  }

  private release(path: string): void {
    for (const each of [path, partialOf(path)]) this.reserved.delete(each.toLowerCase())
  }
}
