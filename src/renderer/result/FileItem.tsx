import { FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import type { SavedFile } from '../../shared/task.ts'
import { send } from '../state/commands.ts'
import { formatBytes } from '../ui/format.ts'

export function FileItem({ taskId, file }: { taskId: string; file: SavedFile }): ReactNode {
  return (
    <li className="card stack saved-file">
      <code>{file.path}</code>
      <div className="row">
        <span className="grow hint">{formatBytes(file.bytes)}</span>
        <button className="button small" onClick={() => send('showFile', { taskId, path: file.path })}>
          <FolderOpen /> Show in folder
        </button>
      </div>
    </li>
  )
}
