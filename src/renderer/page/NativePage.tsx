import type { ReactNode } from 'react'
import { send } from '../state/commands.ts'

function keepViewOver(element: HTMLDivElement): () => void {
  const observer = new ResizeObserver(() => {
    const { x, y, width, height } = element.getBoundingClientRect()
    send('placePage', { x, y, width, height })
  })
  observer.observe(element)
  return () => {
    observer.disconnect()
    send('placePage', null)
  }
}

/** An empty box. For as long as it is mounted, the main process lays the tab's native view over it. */
export function NativePage(): ReactNode {
  return <div className="native-page" ref={keepViewOver} />
}
