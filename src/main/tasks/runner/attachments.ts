import { statSync } from 'node:fs'
import { basename } from 'node:path'
import type { SavedFile } from '../../../shared/results/sources.ts'

const MOST_ATTACHMENTS = 20

export function attachmentsAt(paths: string[]): SavedFile[] {
  if (paths.length > MOST_ATTACHMENTS) throw new Error(`A task takes at most ${MOST_ATTACHMENTS} files.`)
  return [...new Set(paths)].map((path) => {
    const found = statSync(path, { throwIfNoEntry: false })
    if (!found?.isFile()) throw new Error(found ? `${path} is a folder. Attach files.` : `There is no file at ${path}.`)
    return { path, bytes: found.size }
  })
}

/** What a model calls each file. It is not told where the user keeps them. */
export function byName(files: SavedFile[]): Map<string, string> {
  const paths = new Map<string, string>()
  for (const { path } of files) {
    const name = basename(path)
    paths.set(paths.has(name) ? `${paths.size + 1}-${name}` : name, path)
  }
  return paths
}
