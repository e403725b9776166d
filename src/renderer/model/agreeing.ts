import { useWindow } from '../state/window.ts'
import { confirm } from '../ui/floating/confirm.tsx'
import { formatBytes } from '../ui/format.ts'
import { awaitedDownload } from './downloads.ts'

/** Starting a task would start its model's download. Resolves to false if the user does not want that. */
export async function mayDownloadFor(text: string): Promise<boolean> {
  const model = awaitedDownload(useWindow.getState().state!.model)
  if (!model || model.state === 'downloading' || model.state === 'verifying') return true
  if ((await window.errand.call('matchTask', { text })).steps) return true
  const size = formatBytes(model.bytes - model.receivedBytes)
  return confirm({
    title: `Download ${size} first?`,
    description: `This task needs a model. ${model.name} is downloaded once, and runs on this computer. You can choose another in Settings.`,
    action: 'Download and run',
  })
}
