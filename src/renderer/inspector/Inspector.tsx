import { X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Inspection } from '../../shared/browser/inspection.ts'
import type { Box } from '../../shared/browser/space.ts'
import { PagePicture } from '../page/PagePicture.tsx'
import { showPage } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import './inspector.css'

export function Inspector({ inspection }: { inspection: Inspection }): ReactNode {
  const { picture, lines } = inspection
  const [pointed, setPointed] = useState<Box>()
  return (
    <section
      className="inspector"
      aria-label="Snapshot inspector"
      onKeyDown={({ key }) => key === 'Escape' && showPage()}
    >
      <header className="row">
        <h2>What an agent reads</h2>
        <p className="hint grow">Point at a line to see where it is on the page.</p>
        <IconButton icon={X} label="Close inspector" onClick={showPage} />
      </header>
      <PagePicture size={inspection} highlight={pointed && { box: pointed, label: 'Highlight' }}>
        <img src={picture} alt="The page when it was read" draggable={false} />
      </PagePicture>
      <ol aria-label="Snapshot" onPointerLeave={() => setPointed(undefined)}>
        {lines.map(({ text, box }, index) => (
          <li key={index} tabIndex={box && 0} onPointerEnter={() => setPointed(box)} onFocus={() => setPointed(box)}>
            {text}
          </li>
        ))}
      </ol>
    </section>
  )
}
