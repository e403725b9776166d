import { useState, type DOMAttributes, type DragEvent } from 'react'
import { attach } from '../../state/draft.ts'
import { focusField } from '../../state/focus.ts'
import { toast } from '../../state/toast.ts'

const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer.types.includes('Files')

export function useFileDrop(): { isOver: boolean; handlers: DOMAttributes<HTMLElement> } {
  const [isOver, setOver] = useState(false)
  const handlers: DOMAttributes<HTMLElement> = {
    onDragOver(event) {
      if (!hasFiles(event)) return
      event.preventDefault()
      setOver(true)
    },
    onDragLeave: ({ currentTarget, relatedTarget }) => setOver(currentTarget.contains(relatedTarget as Node | null)),
    onDrop(event) {
      setOver(false)
      if (!hasFiles(event)) return
      event.preventDefault()
      const files = [...event.dataTransfer.files].map((file) => ({
        path: window.errand.pathOf(file),
        bytes: file.size,
      }))
      // A picture dragged out of a page is on no disk.
      if (files.some(({ path }) => !path)) toast('Save that as a file first, and then attach it.', { isFailure: true })
      attach(files.filter(({ path }) => path))
      focusField('composer')
    },
  }
  return { isOver, handlers }
}
