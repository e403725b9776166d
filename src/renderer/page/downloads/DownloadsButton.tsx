import { ArrowDown, X } from 'lucide-react'
import { useState, type CSSProperties, type ReactNode } from 'react'
import { useFetched } from '../../commands/queries.ts'
import { openScreen, useAppState } from '../../state/window.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { Popover } from '../../ui/floating/Popover.tsx'
import { DownloadRow } from './DownloadRow.tsx'

const MOST_RECENT = 5

function Recent({ revision }: { revision: number }): ReactNode {
  const [downloads] = useFetched('listDownloads', undefined, revision)
  return (
    <ul className="list">
      {downloads?.slice(0, MOST_RECENT).map((download) => (
        <DownloadRow key={download.id} download={download} isBrief />
      ))}
    </ul>
  )
}

function LatestName({ revision, onClick }: { revision: number; onClick: () => void }): ReactNode {
  const [downloads] = useFetched('listDownloads', undefined, revision)
  const latest = downloads?.[0]
  return (
    latest?.state === 'saved' && (
      <button className="button small quiet downloaded-name" title={`Saved ${latest.name}`} onClick={onClick}>
        <span className="clip">{latest.name}</span>
      </button>
    )
  )
}

/** Shows from when the user starts a download until they have looked at how it ended. */
export function DownloadsButton(): ReactNode {
  const { running, progress, started, failed, revision } = useAppState((state) => state.downloads)
  const [isOpen, setOpen] = useState(false)
  const [seen, setSeen] = useState({ started: 0, failed: 0 })
  const hasFailed = failed > seen.failed
  if (started === seen.started && !isOpen) return null

  function toggle(open: boolean): void {
    setOpen(open)
    if (!open) setSeen({ started: running === 0 ? started : seen.started, failed })
  }
  function showAll(): void {
    toggle(false)
    openScreen('downloads')
  }
  const style = { '--progress': running > 0 ? (progress ?? 0.25) : 1 } as CSSProperties
  const button = (
    <IconButton
      className={`downloads-button${hasFailed ? ' failed' : ''}`}
      icon={hasFailed ? X : ArrowDown}
      label="Recent downloads"
      style={style}
    />
  )
  return (
    <>
      <Popover label="Recent downloads" trigger={button} open={isOpen} onOpenChange={toggle}>
        <Recent revision={revision} />
        <button className="button small" onClick={showAll}>
          All downloads
        </button>
      </Popover>
      {running === 0 && <LatestName revision={revision} onClick={() => toggle(true)} />}
      <span className="visually-hidden" aria-live="polite">
        {hasFailed ? 'A download has failed' : running > 0 ? 'Downloading' : 'Downloads have ended'}
      </span>
    </>
  )
}
