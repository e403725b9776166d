import { ChevronsRight, Folder } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import type { Bookmark } from '../../shared/browser/library.ts'
import { useLibrary } from '../commands/queries.ts'
import { openScreen } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { ContextMenu, Menu, MenuEntries, type MenuEntry } from '../ui/floating/Menu.tsx'
import { SiteIcon } from '../ui/SiteIcon.tsx'
import { openPlace, placeEntries, shortAddress } from './places.ts'
import './bookmarks-bar.css'

const MOST_IN_BAR = 40
const MOST_IN_MENU = 200
const MIDDLE_BUTTON = 1
/** What other browsers call their own bar. Once imported, its bookmarks lead this one. */
const IMPORTED_BAR = /^(bookmarks|favou?rites)( ?(tool)?bar)?$/i
const MANAGE: MenuEntry = { label: 'Manage bookmarks', onSelect: () => openScreen('bookmarks') }

const nameOf = ({ title, url }: Bookmark): string => title || shortAddress(url!)

function useFolder(folderId: number | null, limit: number): Bookmark[] {
  return useLibrary('listBookmarks', { query: '', folderId, limit }) ?? []
}

function entryOf(bookmark: Bookmark): MenuEntry {
  const { id, url, icon } = bookmark
  if (url === null) return { label: nameOf(bookmark), icon: Folder, items: <FolderEntries folderId={id} /> }
  return { label: nameOf(bookmark), icon: <SiteIcon icon={icon} />, onSelect: () => openPlace(url) }
}

/** A folder is read only when its menu opens. */
function FolderEntries({ folderId }: { folderId: number }): ReactNode {
  const bookmarks = useFolder(folderId, MOST_IN_MENU)
  const isWhole = bookmarks.length > 0 && bookmarks.length < MOST_IN_MENU
  return <MenuEntries items={[...bookmarks.map(entryOf), !isWhole && MANAGE]} />
}

function BarButton({ bookmark }: { bookmark: Bookmark }): ReactNode {
  const { id, url, icon } = bookmark
  const name = (
    <span className="clip" dir="auto">
      {nameOf(bookmark)}
    </span>
  )
  if (url === null) {
    return (
      <Menu align="start" items={<FolderEntries folderId={id} />}>
        <button className="button small quiet">
          <Folder /> {name}
        </button>
      </Menu>
    )
  }
  const open = ({ ctrlKey, metaKey, button }: MouseEvent): void => {
    if (button <= MIDDLE_BUTTON) openPlace(url, ctrlKey || metaKey || button === MIDDLE_BUTTON)
  }
  return (
    <ContextMenu items={[...placeEntries(url), 'separator', MANAGE]}>
      <button className="button small quiet" title={shortAddress(url)} onClick={open} onAuxClick={open}>
        <SiteIcon icon={icon} /> {name}
      </button>
    </ContextMenu>
  )
}

export function BookmarksBar(): ReactNode {
  const top = useFolder(null, MOST_IN_MENU)
  const imported = top.find(({ url, title }) => url === null && IMPORTED_BAR.test(title))
  const inImported = useFolder(imported?.id ?? null, MOST_IN_MENU)
  const all = imported
    ? [...inImported.filter(({ folderId }) => folderId === imported.id), ...top.filter((each) => each !== imported)]
    : top
  if (all.length === 0) return null
  return (
    <nav className="bookmarks-bar" aria-label="Bookmarks bar">
      <div className="grow">
        {all.slice(0, MOST_IN_BAR).map((bookmark) => (
          <BarButton key={bookmark.id} bookmark={bookmark} />
        ))}
      </div>
      <Menu items={[...all.map(entryOf), 'separator', MANAGE]}>
        <IconButton icon={ChevronsRight} label="More bookmarks" />
      </Menu>
    </nav>
  )
}
