import { ExternalLink, FolderOpen } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { isDocument, nameOf, type FilePreview } from '../../shared/tasks/files.ts'
import type { SavedFile } from '../../shared/results/sources.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { send } from '../commands/send.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { formatBytes } from '../ui/format.ts'
import { DataTable } from './table/DataTable.tsx'
import { Picture } from './Picture.tsx'

export function FileItem({ taskId, file: { path, bytes } }: { taskId: string; file: SavedFile }): ReactNode {
  const [preview, setPreview] = useState<FilePreview>()
  const [problem, setProblem] = useState<string>()
  useEffect(() => {
    window.errand.call('previewFile', { taskId, path }).then(setPreview, (error) => setProblem(messageOf(error)))
  }, [taskId, path])

  return (
    <div className="card stack saved-file">
      <div>
        <div className="row">
          <strong className="grow">
            <Clipped text={nameOf(path)} />
          </strong>
          <span className="hint">{formatBytes(bytes)}</span>
        </div>
        <p className="hint path">{path}</p>
      </div>
      {!isDocument(path) && <p className="hint">This kind of file could run a program, so Errand does not open it.</p>}
      <div className="row">
        {isDocument(path) && (
          <button className="button small" onClick={() => send('openFile', { taskId, path })}>
            <ExternalLink /> Open
          </button>
        )}
        <button className="button small" onClick={() => send('showFile', { taskId, path })}>
          <FolderOpen /> Show in folder
        </button>
      </div>
      {preview?.kind === 'picture' && <Picture url={preview.url} title={nameOf(path)} />}
      {preview?.kind === 'table' && <DataTable taskId={taskId} rows={preview.rows} />}
      {problem && <p className="hint">{problem}</p>}
    </div>
  )
}
