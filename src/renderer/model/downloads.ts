import type { DownloadableModel, ModelState } from '../../shared/model.ts'

/** The chosen model, if tasks cannot use it until it has been downloaded. */
export function awaitedDownload({ choice, downloads }: ModelState): DownloadableModel | undefined {
  if (choice.kind !== 'download') return undefined
  return downloads.find(({ id, state }) => id === choice.id && state !== 'ready')
}
