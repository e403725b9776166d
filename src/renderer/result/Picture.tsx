import { useState, type ReactNode } from 'react'
import { Dialog } from '../ui/floating/Dialog.tsx'
import './picture.css'

export function Picture({ url, title }: { url: string; title: string }): ReactNode {
  const [isLarge, setLarge] = useState(false)
  return (
    <>
      <button className="small-picture" title="Enlarge" onClick={() => setLarge(true)}>
        <img src={url} alt={title} />
      </button>
      {isLarge && (
        <Dialog title={title} size="full" onClose={() => setLarge(false)}>
          <div className="large-picture" tabIndex={0}>
            <img src={url} alt={title} />
          </div>
        </Dialog>
      )}
    </>
  )
}
