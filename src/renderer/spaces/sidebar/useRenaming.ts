import { useRef, type MouseEvent } from 'react'
import { editSpace } from '../../state/browsing.ts'

/**
 * Returns the sidebar's capturing click handler, by which a double click edits a Space. The first click opens the Space
 * and so moves the rows, which leaves the second on some other row.
 */
export function useRenaming(): (event: MouseEvent) => void {
  const clicked = useRef<DOMStringMap>(undefined)
  return (event) => {
    if (event.detail !== 2) {
      clicked.current = (event.target as Element).closest<HTMLElement>('.space-button')?.dataset
    } else if (clicked.current) {
      event.stopPropagation()
      editSpace(clicked.current.editable)
    }
  }
}
