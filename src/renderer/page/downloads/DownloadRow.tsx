import { File, FileDown, FileX, FolderOpen, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { isProgram, type Download } from '../../../shared/browser/download.ts'
import { send } from '../../commands/send.ts'
import { formatBytes, formatMoment } from '../../ui/format.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { ListRow } from '../../ui/screens/ListRow.tsx'

export function DownloadRow({ download, isBrief }: { download: Download; isBrief?: boolean }): ReactNode {
  const { id: downloadId, name, site, state, bytes, totalBytes, startedAt } = download
  const withOrigin = (text: string): string =>
    [text, site, !isBrief && formatMoment(startedAt)].filter(Boolean).join(' · ')

  if (state === 'running') {
    const detail = (
      <>
        <progress
          className="file-progress"
          aria-label={name}
          max={totalBytes || 1}
          value={totalBytes ? bytes : undefined}
        />
        {formatBytes(bytes)}
        {totalBytes > 0 && ` of ${formatBytes(totalBytes)}`}
      </>
    )
    return (
      <ListRow icon={<FileDown />} title={name} detail={detail}>
        <IconButton icon={X} label={`Cancel ${name}`} onClick={() => send('cancelDownload', { downloadId })} />
      </ListRow>
    )
  }
  if (state !== 'saved') {
    const hasFailed = state === 'failed'
    return (
      <ListRow
        icon={<FileX className={hasFailed ? 'download-failed' : undefined} />}
        title={name}
        detail={
          hasFailed ? (
            <span className="download-failed">{withOrigin('Broke off, not saved')}</span>
          ) : (
            withOrigin('Cancelled')
          )
        }
      >
        {download.source && (
          <button
            className="button small"
            aria-label={`Retry ${name}`}
            onClick={() => send('retryDownload', { downloadId })}
          >
            Retry
          </button>
        )}
      </ListRow>
    )
  }

  const show = (): void => send('showDownload', { downloadId })
  return (
    <ListRow
      icon={<File />}
      title={name}
      detail={withOrigin(formatBytes(bytes))}
      onOpen={isProgram(name) ? show : () => send('openDownload', { downloadId })}
    >
      <IconButton icon={FolderOpen} label={`Show ${name} in its folder`} onClick={show} />
    </ListRow>
  )
}
