import { statSync } from 'node:fs'
import type { PermissionCheckHandlerHandlerDetails } from 'electron'

type Access = Pick<PermissionCheckHandlerHandlerDetails, 'filePath' | 'fileAccessType'>

function isEmptyFile(path: string): boolean {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size === 0
  } catch {
    return false
  }
}

/** What a site may do unasked with a file or folder. It can name only those that the user picked for it or dropped on it. */
export class FileAccess {
  private readonly saved = new Set<string>()

  /** It may read them, and write a file that the user chose in a Save dialog, which Chromium has just emptied. */
  needsNoAsking(origin: string, { filePath = '', fileAccessType }: Access): boolean {
    if (fileAccessType === 'readable') return true
    const key = `${origin} ${filePath}`
    if (isEmptyFile(filePath)) this.saved.add(key)
    return this.saved.has(key)
  }
}
