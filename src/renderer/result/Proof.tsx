import { Calculator, Check, Keyboard, TriangleAlert, User } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { VERDICT_WORDS, type Mark, type TaskResult, type Verdict } from '../../shared/tasks/result.ts'
import { Popover } from '../ui/floating/Popover.tsx'
import { Excerpt } from './Excerpt.tsx'

export const VERDICT_ICONS: Record<Verdict, ReactNode> = {
  found: <Check />,
  given: <User />,
  entered: <Keyboard />,
  computed: <Calculator />,
  unverified: <TriangleAlert />,
}

const WITHOUT_NOTE: Partial<Record<Verdict, string>> = {
  given: 'It is in what you wrote or attached.',
  unverified: 'No page showed it, and no calculation gave it.',
}

interface Props {
  result: TaskResult
  marks: Mark[]
  open?: boolean
  onOpenChange?: (open: boolean) => void
  /** The element that opens the popover. */
  children: ReactElement
}

/** Why one value, or the values of one row, can be trusted or not. */
export function Proof({ result, marks, children, ...state }: Props): ReactNode {
  return (
    <Popover label="Where this comes from" trigger={children} align="start" {...state}>
      <Reasons result={result} marks={marks} />
    </Popover>
  )
}

function Reasons({ result, marks }: Pick<Props, 'result' | 'marks'>): ReactNode {
  const groups = Map.groupBy(marks, ({ verdict, evidence, note }) => `${verdict} ${evidence} ${note}`)
  return (
    <div className="proof stack">
      {[...groups].map(([key, group]) => {
        const { verdict, evidence, note = WITHOUT_NOTE[verdict] } = group[0]!
        return (
          <div key={key} className="stack">
            <p className="row verdict" data-verdict={verdict}>
              {VERDICT_ICONS[verdict]} {VERDICT_WORDS[verdict]}
            </p>
            {note && (
              <p dir="auto">
                <strong>{group.map(({ value }) => value).join(', ')}</strong>
                {verdict === 'computed' ? ' = ' : ': '}
                {note}
              </p>
            )}
            {evidence !== undefined && (
              <Excerpt evidence={result.evidence[evidence]!} values={group.map(({ shown, value }) => shown ?? value)} />
            )}
          </div>
        )
      })}
    </div>
  )
}
