import { useState, type ReactNode } from 'react'
import type { Fact } from '../../shared/tasks/pause.ts'
import { clip, count } from '../../shared/text/strings.ts'

const LONGEST_FOLDED = 400
const MOST_LINES_FOLDED = 8

function folded(text: string): string {
  const start = text.split('\n', MOST_LINES_FOLDED).join('\n')
  return clip(text, Math.min(start.length, LONGEST_FOLDED))
}

function Value({ value, was, omitted }: Fact): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const isCut = !isOpen && [value, was ?? ''].some((text) => folded(text) !== text)
  const shown = (text: string): string => (isOpen ? text : folded(text))
  return (
    <dd dir="auto">
      {was ? (
        <>
          <del>{shown(was)}</del> → <ins>{shown(value)}</ins>
        </>
      ) : (
        shown(value)
      )}
      {isCut && (
        <button className="pause-link" onClick={() => setOpen(true)}>
          This is cut short. Show the rest
        </button>
      )}
      {!isCut && omitted && <span className="hint">The card leaves out {count(omitted, 'more character')}.</span>}
    </dd>
  )
}

export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map((fact, index) => (
        <div key={index} className={fact.style}>
          <dt dir="auto">{fact.label}</dt>
          <Value {...fact} />
        </div>
      ))}
    </dl>
  )
}
