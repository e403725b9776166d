import { useRef, type ComponentProps } from 'react'

/** A click that comes from the page focuses the interface, and so its last field, just before the press arrives. */
const SAME_CLICK_MS = 100

/** Has a field select its text when the user enters it. A further click places the caret, and a drag selects a part. */
export function useSelectOnEntry(isOn: boolean): ComponentProps<'input'> {
  const focusedAt = useRef(0)
  const isEntering = useRef(false)
  return {
    onFocus({ currentTarget: field }) {
      focusedAt.current = performance.now()
      if (isOn && !isEntering.current) field.select()
    },
    onMouseDown({ currentTarget: field, detail, timeStamp }) {
      // On a busy computer the press arrives late, so its own time counts.
      const isFresh = document.activeElement !== field || timeStamp - focusedAt.current < SAME_CLICK_MS
      isEntering.current = isOn && isFresh && detail === 1
      // A press on a selection would drag it.
      if (isEntering.current) field.setSelectionRange(0, 0)
    },
    onMouseUp(event) {
      if (!isEntering.current) return
      isEntering.current = false
      const field = event.currentTarget
      if (field.selectionStart === field.selectionEnd) field.select()
      // Otherwise the release of a press that began on a selection drops it.
      event.preventDefault()
    },
  }
}
