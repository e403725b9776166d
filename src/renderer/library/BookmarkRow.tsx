import { ArrowDown, ArrowUp, Folder, Pencil, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Bookmark } from '../../shared/browser/library.ts'
import { attempt, send } from '../commands/send.ts'
import { toast } from '../state/toast.ts'
import { confirm } from '../ui/floating/confirm.tsx'
import { SiteIcon } from '../ui/SiteIcon.tsx'
import { PlaceRow } from './PlaceRow.tsx'
import { openFromList, placeEntries, shortAddress } from './places.ts'

interface Props {
  bookmark: Bookmark
  canMoveUp: boolean
  canMoveDown: boolean
  onEnter: () => void
  onEdit: () => void
}

async function remove({ id, folderId, title, url }: Bookmark): Promise<void> {
  const description = 'Everything in this folder goes with it.'
  if (url === null && !(await confirm({ title: `Delete “${title}”?`, description, action: 'Delete', danger: true })))
    return
  await window.errand.call('removeBookmark', { id })
  const undo = { label: 'Undo', run: () => send('saveBookmark', { folderId, title, url }) }
  if (url !== null) toast('Bookmark deleted', { action: undo })
}

export function BookmarkRow({ bookmark, canMoveUp, canMoveDown, onEnter, onEdit }: Props): ReactNode {
  const { id, title, url, icon } = bookmark
  return (
    <PlaceRow
      icon={url === null ? <Folder className="site-icon folder-icon" /> : <SiteIcon icon={icon} />}
      title={title}
      address={url === null ? undefined : shortAddress(url)}
      onOpen={url === null ? onEnter : () => openFromList(url)}
      items={[
        ...(url === null ? [] : placeEntries(url)),
        'separator',
        { label: 'Edit…', icon: Pencil, onSelect: onEdit },
        { label: 'Move up', icon: ArrowUp, disabled: !canMoveUp, onSelect: () => send('moveBookmark', { id, by: -1 }) },
        {
          label: 'Move down',
          icon: ArrowDown,
          disabled: !canMoveDown,
          onSelect: () => send('moveBookmark', { id, by: 1 }),
        },
        'separator',
        { label: 'Delete', icon: Trash2, danger: true, onSelect: () => attempt(() => remove(bookmark)) },
      ]}
    />
  )
}
