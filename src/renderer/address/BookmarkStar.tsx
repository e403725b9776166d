import { Star } from 'lucide-react'
import type { ReactNode } from 'react'
import { GESTURES } from '../commands/app-commands.ts'
import { closeOverlay, useOverlay } from '../state/overlay.ts'
import { useAppState } from '../state/window.ts'
import { BookmarkForm } from '../library/BookmarkForm.tsx'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { Popover } from '../ui/floating/Popover.tsx'

export function BookmarkStar(): ReactNode {
  const bookmark = useAppState((state) => state.bookmark)
  const isOpen = useOverlay(({ overlay }) => overlay?.name === 'bookmark')
  const label = bookmark ? 'Edit bookmark' : 'Bookmark this page'
  return (
    <Popover
      label="Bookmark"
      trigger={<IconButton className={bookmark && 'starred'} icon={Star} label={label} />}
      open={isOpen && bookmark !== undefined}
      onOpenChange={(open) => (open ? GESTURES.bookmark() : closeOverlay())}
    >
      <h2>Bookmarked</h2>
      {bookmark && <BookmarkForm key={bookmark.id} bookmark={bookmark} isBrief onDone={closeOverlay} />}
    </Popover>
  )
}
