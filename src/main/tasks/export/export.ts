import type { Task } from '../../../shared/tasks/task.ts'
import { squash } from '../../../shared/text/strings.ts'
import { exportedTask } from './json-export.ts'
import { previewOf } from './preview.ts'
import { Secrets } from '../../safety/secrets/secrets.ts'
import type { TaskLog } from '../task-log.ts'

export type ExportFormat = 'html' | 'json'

interface Export {
  name: string
  content: string
}

const LONGEST_NAME = 50

export function fileNameFrom(text: string, extension: string): string {
  const words = squash(text.replace(/https?:\S+|[^\p{L}\p{M}\p{N}]+/gu, ' '))
  return `${Array.from(words).slice(0, LONGEST_NAME).join('').trim() || 'Errand'}.${extension}`
}

export function fileNameFor({ text, routine }: Task, extension: string): string {
  return fileNameFrom(routine?.name ?? text, extension)
}

/** The whole task in one file, pictures included. */
export async function exportTask(
  log: Pick<TaskLog, 'get' | 'picture'>,
  id: string,
  format: ExportFormat,
): Promise<Export> {
  // An older task's log and a saved table may hold a card number or a token.
  const secrets = new Secrets()
  const task = secrets.hide(log.get(id))
  const name = fileNameFor(task, format)
  const pictureOf = (step: number): string | undefined => log.picture(id, step)
  if (format === 'json') return { name, content: `${JSON.stringify(exportedTask(task, pictureOf), null, 2)}\n` }
  // A file that has gone is still listed.
  const previews = await Promise.all(task.files.map(({ path }) => previewOf(path).catch(() => undefined)))
  const shown = previews.map((preview) => (preview?.kind === 'table' ? secrets.hide(preview) : preview))
  const { reportOf } = await import('./report.ts')
  return { name, content: reportOf(task, shown, pictureOf) }
}
