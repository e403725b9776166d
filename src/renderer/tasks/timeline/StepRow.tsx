import { Ban, Check, ChevronRight, CircleQuestionMark, X } from 'lucide-react'
import { memo, useEffect, useRef, useState, type ReactNode } from 'react'
import { render } from '../../../shared/results/render.ts'
import { itemOf } from '../../../shared/results/result.ts'
import { STEP_WORDS } from '../../../shared/tasks/recap.ts'
import type { Step } from '../../../shared/tasks/task.ts'
import { PageLink } from '../../result/PageLink.tsx'
import { Picture } from '../../result/Picture.tsx'
import { useFetched } from '../../commands/queries.ts'
import { Spinner } from '../../ui/Spinner.tsx'

const ICONS: Record<Step['state'], ReactNode> = {
  running: <Spinner />,
  ok: <Check />,
  failed: <X />,
  unknown: <CircleQuestionMark />,
}

interface Props {
  taskId: string
  step: Step
  /** A request to open it and bring it into view. */
  request?: object
}

export const StepRow = memo(function StepRow({ taskId, step, request }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const summary = useRef<HTMLElement>(null)
  useEffect(() => {
    if (!request) return
    summary.current!.closest('details')!.open = true
    summary.current!.scrollIntoView({ block: 'start' })
    summary.current!.focus()
  }, [request])

  const isDenied = itemOf(step.items, 'error')?.code === 'denied'
  const words = isDenied ? 'Denied' : STEP_WORDS[step.state].words
  return (
    <li>
      <details className="step" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary className="step-line" ref={summary}>
          <span className={`step-icon ${isDenied ? 'denied' : step.state}`} role="img" aria-label={words} title={words}>
            {isDenied ? <Ban /> : ICONS[step.state]}
          </span>
          <span className="grow two-lines" dir="auto">
            {step.summary}
          </span>
          <ChevronRight className="step-chevron" />
        </summary>
        {isOpen && <StepDetails taskId={taskId} step={step} />}
      </details>
    </li>
  )
})

function StepDetails({ taskId, step: { number, state, items, page, hasPicture } }: Props): ReactNode {
  const [picture] = useFetched('getStepPicture', hasPicture ? { taskId, step: number } : false)
  return (
    <div className="step-details stack">
      <div className="row hint">
        <span className="badge">Step {number}</span>
        {page && <PageLink page={page} />}
      </div>
      {picture && <Picture url={picture} title={`The page after step ${number}`} />}
      <pre className="code-block" tabIndex={0}>
        {render(items) || STEP_WORDS[state].withoutOutput}
      </pre>
    </div>
  )
}
