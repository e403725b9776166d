import { ChevronRight, FolderOpen, FolderPlus, Import, Plus, SearchX, Star } from 'lucide-react'
import { Fragment, useState, type ReactNode } from 'react'
import { useLibrary } from '../commands/queries.ts'
import { openScreen } from '../state/window.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { EmptyState } from '../ui/screens/EmptyState.tsx'
import { Menu } from '../ui/floating/Menu.tsx'
import { Screen } from '../ui/screens/Screen.tsx'
import { SearchField } from '../ui/controls/SearchField.tsx'
import { useListing } from '../ui/screens/useListing.tsx'
import { BookmarkForm, type BookmarkDraft } from './BookmarkForm.tsx'
import { BookmarkRow } from './BookmarkRow.tsx'
import './library.css'

const openImport = (): void => openScreen('settings', 'import')

function Nothing({ query, isInFolder }: { query: string; isInFolder: boolean }): ReactNode {
  if (query) return <EmptyState icon={SearchX} title="No bookmarks match" />
  if (isInFolder) {
    return (
      <EmptyState icon={FolderOpen} title="This folder is empty">
        To move a bookmark here, edit it and choose this folder.
      </EmptyState>
    )
  }
  const action = (
    <button className="button" onClick={openImport}>
      Import from another browser
    </button>
  )
  return (
    <EmptyState icon={Star} title="No bookmarks yet" action={action}>
      The star in the address bar keeps a page here. Tasks can then find it by its name.
    </EmptyState>
  )
}

export function Bookmarks(): ReactNode {
  const { query, limit, search, more } = useListing()
  const [folderId, setFolderId] = useState<number | null>(null)
  const [draft, setDraft] = useState<BookmarkDraft>()
  const bookmarks = useLibrary('listBookmarks', { query, limit, folderId })
  const path = useLibrary('listFolders', undefined)?.find(({ id }) => id === folderId)?.path ?? []
  const closeForm = (): void => setDraft(undefined)

  const additions = [
    { label: 'Bookmark…', icon: Star, onSelect: () => setDraft({ folderId, title: '', url: '' }) },
    { label: 'Folder…', icon: FolderPlus, onSelect: () => setDraft({ folderId, title: '', url: null }) },
    { label: 'Import or export…', icon: Import, onSelect: openImport },
  ]
  const actions = (
    <>
      <SearchField label="Search bookmarks" value={query} onChange={search} autoFocus />
      <Menu items={additions}>
        <button className="button">
          <Plus /> Add
        </button>
      </Menu>
    </>
  )
  return (
    <Screen title="Bookmarks" actions={actions}>
      {path.length > 0 && !query && (
        <nav className="breadcrumbs" aria-label="Folders">
          {[{ id: null, title: 'All bookmarks' }, ...path].map(({ id, title }) => (
            <Fragment key={id}>
              {id !== null && <ChevronRight />}
              <button aria-current={id === folderId && 'page'} onClick={() => setFolderId(id)}>
                <Clipped text={title} />
              </button>
            </Fragment>
          ))}
        </nav>
      )}
      {bookmarks?.length === 0 ? (
        <Nothing query={query} isInFolder={folderId !== null} />
      ) : (
        <ul className="list">
          {bookmarks?.map((bookmark, index) => (
            <BookmarkRow
              key={bookmark.id}
              bookmark={bookmark}
              canMoveUp={!query && index > 0}
              canMoveDown={!query && index < bookmarks.length - 1}
              onEnter={() => setFolderId(bookmark.id)}
              onEdit={() => setDraft(bookmark)}
            />
          ))}
        </ul>
      )}
      {more(bookmarks?.length ?? 0)}
      {draft && (
        <Dialog
          title={`${draft.id ? 'Edit' : 'New'} ${draft.url === null ? 'folder' : 'bookmark'}`}
          onClose={closeForm}
        >
          <BookmarkForm bookmark={draft} onDone={closeForm} />
        </Dialog>
      )}
    </Screen>
  )
}
