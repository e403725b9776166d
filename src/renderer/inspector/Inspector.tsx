import { X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Inspection } from '../../shared/browser/inspection.ts'
import type { Box } from '../../shared/browser/space.ts'
import { showPage } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { placeOnPicture } from '../ui/floating/placement.ts'
import './inspector.css'

export function Inspector({ inspection }: { inspection: Inspection }): ReactNode {
  const { picture, width, height, lines } = inspection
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
      <div className="live">
        <div
          className="live-frame"
          style={{ aspectRatio: width / height, width: `min(100cqw, ${(100 * width) / height}cqh)` }}
        >
          <img src={picture} alt="The page when it was read" draggable={false} />
          {pointed && (
            <div className="live-aim" role="img" aria-label="Highlight" style={placeOnPicture(pointed, inspection)} />
          )}
        </div>
      </div>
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
