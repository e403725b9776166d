import { Check, ChevronRight, CircleQuestionMark, Hand, X } from 'lucide-react'
import { Fragment, type ReactNode } from 'react'
import type { Answer } from '../../shared/pause.ts'
import { isActive, type PauseRecord, type Step, type Task } from '../../shared/task.ts'
import { Spinner } from '../ui/Spinner.tsx'
import './steps.css'

const STEP_STATES: Record<Step['state'], { icon: ReactNode; words: string; withoutOutput: string }> = {
  running: { icon: <Spinner />, words: 'Under way', withoutOutput: 'This step is still under way.' },
  ok: { icon: <Check />, words: 'Succeeded', withoutOutput: 'This step had nothing to report.' },
  failed: { icon: <X />, words: 'Failed', withoutOutput: 'This step gave no reason.' },
  unknown: {
    icon: <CircleQuestionMark />,
    words: 'Outcome unknown',
    withoutOutput: 'The task ended during this step, so it may or may not have happened.',
  },
}

function describeAnswer(answer: Answer): string {
  switch (answer.kind) {
    case 'approved':
      return 'You approved'
    case 'denied':
      return answer.note ? `You denied: ${answer.note}` : 'You denied'
    case 'withdrawn':
      return 'No longer needed'
    case 'took_over':
      return 'You took over'
    case 'handed_back':
      return 'You handed back'
    case 'replied':
      return `You answered: ${answer.text}`
  }
}

export function Steps({ task, awaitsModel }: { task: Task; awaitsModel: boolean }): ReactNode {
  const isThinking = task.status === 'running' && !task.steps.some(({ state }) => state === 'running')

  function pausesAfter(stepCount: number): ReactNode {
    return task.pauses
      .filter(({ afterSteps }) => afterSteps === stepCount)
      .map((pause, index) => <PauseRow key={index} pause={pause} isOpen={isActive(task.status)} />)
  }

  return (
    <ol className="steps" aria-label="Steps">
      {pausesAfter(0)}
      {task.steps.map((step, index) => (
        <Fragment key={step.number}>
          <StepRow step={step} />
          {pausesAfter(index + 1)}
        </Fragment>
      ))}
      {isThinking && (
        <li className="step-line thinking">
          <span className="step-icon running">
            <Spinner />
          </span>
          {awaitsModel ? 'Waiting for the model' : 'Thinking'}
        </li>
      )}
    </ol>
  )
}

function StepRow({ step }: { step: Step }): ReactNode {
  const { icon, words, withoutOutput } = STEP_STATES[step.state]
  return (
    <li>
      <details className="step">
        <summary className="step-line">
          <span className={`step-icon ${step.state}`} role="img" aria-label={words} title={words}>
            {icon}
          </span>
          <span className="grow two-lines" dir="auto">
            {step.summary}
          </span>
          <ChevronRight className="step-chevron" />
        </summary>
        <pre className="code-block">{step.output || withoutOutput}</pre>
      </details>
    </li>
  )
}

function PauseRow({ pause, isOpen }: { pause: PauseRecord; isOpen: boolean }): ReactNode {
  const withoutAnswer = isOpen ? 'Waiting for you' : 'Not answered'
  return (
    <li className="step-line">
      <span className="step-icon paused">
        <Hand />
      </span>
      <div>
        <p className="two-lines" dir="auto">
          {pause.request.title}
        </p>
        <p className="hint">{pause.answer ? describeAnswer(pause.answer) : withoutAnswer}</p>
      </div>
    </li>
  )
}
