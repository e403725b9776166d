import type { ReactNode } from 'react'
import type { Evidence } from '../../shared/result.ts'
import { revealStep } from '../state/tasks.ts'
import { PageLink } from './PageLink.tsx'

function highlighted(text: string, values: string[]): ReactNode {
  if (values.length === 0) return text
  const escaped = values
    .toSorted((a, b) => b.length - a.length)
    .map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  const pieces = text.split(new RegExp(`(?<!\\w)(${escaped.join('|')})(?!\\w)`, 'i'))
  return pieces.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))
}

function cellsOf(row: string): string[] {
  return row
    .slice(1)
    .replace(/(?<!\\)\|$/, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll('\\|', '|'))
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
  const { excerpt, page, step } = evidence
  const lines = excerpt.split('\n')
  const isRow = values.length > 0 && lines.every((line) => line.startsWith('|'))
  const header = isRow && lines.length > 1 ? cellsOf(lines[0]!) : []
  return (
    <div className="excerpt stack">
      {isRow ? (
        <p className="excerpt-cells">
          {cellsOf(lines.at(-1)!).map(
            (cell, index) =>
              cell && (
                <span key={index} dir="auto">
                  {header[index] && <small>{header[index]} </small>}
                  {highlighted(cell, values)}{' '}
                </span>
              ),
          )}
        </p>
      ) : (
        <p dir="auto">{highlighted(excerpt.replace(/^#+ /gm, ''), values)}</p>
      )}
      <div className="row hint">
        {step !== undefined && <StepLink step={step} />}
        <PageLink page={page} />
      </div>
    </div>
  )
}
