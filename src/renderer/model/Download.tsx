import type { ReactNode } from 'react'
import type { DownloadableModel } from '../../shared/model.ts'
import { attempt, send } from '../commands/send.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { formatBytes } from '../ui/format.ts'
import './model.css'

function describeProgress({ state, bytes, receivedBytes }: DownloadableModel): string {
  const progress = `${formatBytes(receivedBytes)} of ${formatBytes(bytes)}`
  switch (state) {
    case 'absent':
      return receivedBytes > 0 ? `Paused at ${progress}` : `${formatBytes(bytes)}, downloaded once`
    case 'downloading':
      return `Downloading, ${progress}`
    case 'verifying':
      return 'Verifying the download…'
    case 'ready':
      return `Downloaded, ${formatBytes(bytes)}`
    case 'failed':
      return 'The download failed'
  }
}

async function chooseAndDownload(id: string): Promise<void> {
  await window.errand.call('chooseModel', { kind: 'download', id })
  await window.errand.call('downloadModel', { id })
}

interface Props {
  model: DownloadableModel
  title: string
  /** Takes the button's place once the model is ready. */
  children?: ReactNode
}

export function Download({ model, title, children }: Props): ReactNode {
  const { state, bytes, receivedBytes } = model
  const showsBar = state === 'downloading' || state === 'verifying' || (state === 'absent' && receivedBytes > 0)
  return (
    <div className="stack">
      <div className="row">
        <div className="grow">
          <p className="download-title">{title}</p>
          <p className="download-progress hint">{describeProgress(model)}</p>
        </div>
        {state === 'ready' ? children : <DownloadButton model={model} />}
      </div>
      {showsBar && (
        <progress
          className="download-bar"
          data-state={state}
          aria-label="Model download"
          max={bytes}
          value={receivedBytes}
        />
      )}
      {state === 'failed' && <ErrorMessage message={model.error} />}
    </div>
  )
}

function DownloadButton({ model: { id, state, receivedBytes } }: { model: DownloadableModel }): ReactNode {
  if (state === 'verifying') return null
  if (state === 'downloading') {
    return (
      <button className="button" onClick={() => send('pauseDownload', { id })}>
        Pause
      </button>
    )
  }
  const startLabel = receivedBytes > 0 ? 'Resume' : 'Download'
  return (
    <button className="button" onClick={() => attempt(() => chooseAndDownload(id))}>
      {state === 'failed' ? 'Retry' : startLabel}
    </button>
  )
}
