import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Evidence } from '../../shared/result.ts'
import { PageLink } from './PageLink.tsx'

export function EvidenceItem({ evidence }: { evidence: Evidence }): ReactNode {
  return (
    <li className="evidence stack">
      {evidence.values.length > 0 && <Values label="Values" values={evidence.values} />}
      <pre>{evidence.excerpt}</pre>
      <div className="hint">
        <PageLink page={evidence.page} />
      </div>
    </li>
  )
}

export function UnverifiedValues({ values }: { values: string[] }): ReactNode {
  return (
    <div className="unverified stack">
      <h3 className="row">
        <TriangleAlert /> Not verified
      </h3>
      <p>No page showed {values.length === 1 ? 'this value. Check it' : 'these values. Check them'} yourself.</p>
      <Values label="Unverified values" values={values} />
    </div>
  )
}

function Values({ label, values }: { label: string; values: string[] }): ReactNode {
  return (
    <ul className="chips" aria-label={label}>
      {values.map((value, index) => (
        <li key={index} dir="auto">
          {value}
        </li>
      ))}
    </ul>
  )
}
