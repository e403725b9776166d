import type { ReactNode } from 'react'
import type { Evidence } from '../../shared/tasks/result.ts'
import { escapeRegExp } from '../../shared/text/strings.ts'
import { revealStep } from '../state/tasks.ts'
import { PageLink } from './PageLink.tsx'

function highlighted(text: string, values: string[]): ReactNode {
  if (values.length === 0) return text
  const escaped = values.toSorted((a, b) => b.length - a.length).map(escapeRegExp)
  const pieces = text.split(new RegExp(`(?<!\\w)(${escaped.join('|')})(?!\\w)`, 'i'))
  return pieces.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))
}

export function StepLink({ step }: { step: number }): ReactNode {
  return (
    <button className="step-link" onClick={() => revealStep(step)}>
      Step {step}
    </button>
  )
}

/** A line of a page. A table's row is shown as its cells, each under its column's name. */
export function Excerpt({ evidence, values }: { evidence: Evidence; values: string[] }): ReactNode {
  const { content, page, step } = evidence
  return (
    <div className="excerpt stack">
      {Array.isArray(content) ? (
        <p className="excerpt-cells">
          {content.map(({ name, text }, index) => (
            <span key={index} dir="auto">
              {name && <small>{name} </small>}
              {highlighted(text, values)}{' '}
            </span>
          ))}
        </p>
      ) : (
        <p dir="auto">{highlighted(content, values)}</p>
      )}
      <div className="row hint">
        {step !== undefined && <StepLink step={step} />}
        <PageLink page={page} />
      </div>
    </div>
  )
}
