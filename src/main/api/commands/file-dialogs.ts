import { chmod, writeFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { app, dialog, type FileFilter } from 'electron'
import type { MainWindow } from '../../browser/window/main-window.ts'

/** Returns nothing if the user cancels. */
export async function chooseFile({ window }: MainWindow, ...filters: FileFilter[]): Promise<string | undefined> {
  return (await dialog.showOpenDialog(window, { filters, properties: ['openFile'] })).filePaths[0]
}

/** Asks where to save, and returns that path, or nothing if the user cancels. */
export async function saveAs(
  { window }: MainWindow,
  name: string,
  content: string | Uint8Array,
  mode?: number,
): Promise<string | undefined> {
  const extension = extname(name).slice(1)
  const { filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(app.getPath('downloads'), name),
    filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
    // On Linux, a file is otherwise replaced without a question.
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  })
  if (!filePath) return undefined
  await writeFile(filePath, content, { mode })
  // A file that is replaced keeps its old permissions.
  if (mode) await chmod(filePath, mode)
  return filePath
}
