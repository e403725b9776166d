import { z } from 'zod'
import type { FilePreview } from '../tasks/files.ts'
import { task } from './ids.ts'

const file = task.extend({ path: z.string() })
const table = z.object({ rows: z.array(z.array(z.string())) })

export const resultCommands = {
  showFile: file,
  /** Refuses anything but a document. */
  openFile: file,
  previewFile: file,
  copyText: z.object({ text: z.string() }),
  copyTable: table,
  /** Opens a save dialog, as `exportTask` does. */
  saveTable: table.extend({ taskId: z.string() }),
  exportTask: task.extend({ format: z.enum(['html', 'json']) }),
}

export interface ResultResults {
  previewFile: FilePreview | undefined
  /** The path, unless the user cancelled. */
  saveTable: string | undefined
  exportTask: string | undefined
}
