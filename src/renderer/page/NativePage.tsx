import { useEffect, useState, type ReactNode } from 'react'
import { attempt, send } from '../commands/send.ts'
import { useOverPageCount } from '../ui/floating/OverPage.tsx'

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

/** An empty box that the main process lays the tab's native view over, or a picture of that view under an overlay. */
export function NativePage({ tabId }: { tabId: string }): ReactNode {
  const isCovered = useOverPageCount((count) => count > 0)
  const [still, setStill] = useState<{ tabId: string; url: string | undefined }>()
  useEffect(() => {
    if (!isCovered) return undefined
    let isCurrent = true
    attempt(async () => {
      const url = await window.errand.call('getStill', undefined)
      if (isCurrent) setStill({ tabId, url })
    })
    return () => {
      isCurrent = false
      setStill(undefined)
    }
  }, [isCovered, tabId])

  return (
    <div className="native-page">
      {still?.tabId === tabId ? (
        still.url && <img srcSet={`${still.url} ${devicePixelRatio}x`} alt="" decoding="sync" />
      ) : (
        <div ref={keepViewOver} />
      )}
    </div>
  )
}
