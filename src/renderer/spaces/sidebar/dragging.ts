import { useState, type ComponentProps, type DragEvent, type KeyboardEvent } from 'react'

export interface Dragged {
  kind: 'tab' | 'space'
  id: string
  /** The list that it comes from, and its place there. */
  listId: string
  index: number
}

// A drag's data cannot be read until the drop, and the mark must be drawn before it.
let dragged: Dragged | undefined

export function dragSource(item: Dragged): ComponentProps<'div'> {
  return {
    draggable: true,
    onDragStart(event) {
      dragged = item
      event.dataTransfer.effectAllowed = 'move'
      event.dataTransfer.setData('application/x-errand', item.kind)
    },
    onDragEnd: () => (dragged = undefined),
  }
}

export type Mark = 'before' | 'after' | 'into'

/** Where an item would land if it took the place at `index` of a list. */
export function markAt(item: Dragged, listId: string, index: number): Mark | undefined {
  if (item.listId !== listId) return 'before'
  if (item.index === index) return undefined
  return item.index > index ? 'before' : 'after'
}

/** `markFor` returns undefined for an item that may not be dropped here. */
export function useDropTarget(
  markFor: (item: Dragged) => Mark | undefined,
  drop: (item: Dragged) => void,
): ComponentProps<'div'> & { 'data-drop'?: Mark } {
  const [mark, setMark] = useState<Mark>()
  function hover(event: DragEvent): void {
    const wanted = dragged && markFor(dragged)
    if (wanted) event.preventDefault()
    setMark(wanted)
  }
  return {
    'data-drop': mark,
    onDragEnter: hover,
    onDragOver: hover,
    onDragLeave: () => setMark(undefined),
    onDrop(event) {
      event.preventDefault()
      setMark(undefined)
      if (dragged && markFor(dragged)) drop(dragged)
    },
  }
}

/** The arrows move the focus along the sidebar, and with Alt they move the row itself. */
export function onRowKey(event: KeyboardEvent<HTMLElement>, move: ((by: number) => void) | undefined): void {
  const by = ({ ArrowUp: -1, ArrowDown: 1 } as Record<string, number>)[event.key]
  if (!by) return
  event.preventDefault()
  if (event.altKey) move?.(by)
  else rowBeside(event.currentTarget, by)?.focus()
}

export function rowBeside(row: HTMLElement, by: number): HTMLElement | undefined {
  const rows = [...document.querySelectorAll<HTMLElement>('.sidebar .row-button')]
  return rows[rows.indexOf(row) + by]
}

/** A ref callback for the active row, which may be scrolled out of sight when a shortcut selects it. */
export function bringIntoView(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' })
}
