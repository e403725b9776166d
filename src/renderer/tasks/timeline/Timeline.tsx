import { ChevronsUpDown, Clock, Hand } from 'lucide-react'
import { memo, useState, type ReactNode } from 'react'
import { describeAnswer, timelineOf } from '../../../shared/tasks/recap.ts'
import { openPauses, type PauseRecord, type Remark, type Task } from '../../../shared/tasks/task.ts'
import { awaitedDownload } from '../../model/downloads.ts'
import { ModelWaitNote } from '../../model/ModelWaitNote.tsx'
import { useTasks } from '../../state/tasks.ts'
import { useAppState } from '../../state/window.ts'
import { formatCount } from '../../ui/format.ts'
import { onDemand } from '../../ui/onDemand.tsx'
import { Spinner } from '../../ui/Spinner.tsx'
import { StepRow } from './StepRow.tsx'
import './timeline.css'

const AnswerView = onDemand(async () => (await import('../../result/AnswerView.tsx')).AnswerView)

const LATEST_WHILE_WORKING = 100
const MOST_ABOVE_A_RESULT = 12
const BUTTON_WORDS = { go_on: 'Go on', check_again: 'Check again' }

/** How many of the first steps are left out until the user asks for them. */
function foldedSteps({ steps: { length }, status }: Task): number {
  if (status === 'done') return length > MOST_ABOVE_A_RESULT ? length : 0
  // A hundred at a time, so that rows do not vanish from under a reader at every step.
  return Math.max(0, Math.floor(length / LATEST_WHILE_WORKING) - 1) * LATEST_WHILE_WORKING
}

export function Timeline({ task }: { task: Task }): ReactNode {
  const revealed = useTasks((store) => store.revealed)
  const [isUnfolded, setUnfolded] = useState(false)
  const folded = isUnfolded || revealed ? 0 : foldedSteps(task)
  const open = openPauses(task)
  return (
    <ol className="timeline" aria-label="Steps">
      {foldedSteps(task) > 0 && (
        <li>
          <button
            className="step-line unfold"
            aria-expanded={folded === 0}
            onClick={() => {
              useTasks.setState({ revealed: undefined })
              setUnfolded(folded > 0)
            }}
          >
            <span className="step-icon">
              <ChevronsUpDown />
            </span>
            {folded > 0 ? 'Show' : 'Hide'} {task.status === 'done' ? 'all' : 'the first'}{' '}
            {formatCount(foldedSteps(task), 'step')}
          </button>
        </li>
      )}
      {timelineOf({ ...task, steps: task.steps.slice(folded) }).map((entry) => {
        if (entry.kind === 'remark') return <RemarkRow key={entry.key} taskId={task.id} remark={entry.remark} />
        if (entry.kind === 'pause') {
          const isShown = folded === 0 || entry.pause.afterSteps > folded
          return isShown && <PauseRow key={entry.key} pause={entry.pause} isOpen={open.includes(entry.pause)} />
        }
        const { step } = entry
        const request = revealed?.step === step.number ? revealed : undefined
        return <StepRow key={entry.key} taskId={task.id} step={step} request={request} />
      })}
      {task.status === 'running' && task.steps.every(({ state }) => state !== 'running') && <Between task={task} />}
    </ol>
  )
}

function Between({ task: { queued, routine, usage, modelWait } }: { task: Task }): ReactNode {
  const awaitsModel = useAppState(({ model }) => usage.modelCalls === 0 && awaitedDownload(model) !== undefined)
  const working = routine ? 'Following its steps' : awaitsModel ? 'Waiting for the model' : 'Thinking'
  return (
    <li className="step-line thinking">
      <span className={queued ? 'step-icon' : 'step-icon running'}>{queued ? <Clock /> : <Spinner />}</span>
      {queued ? 'It starts when another task ends.' : modelWait ? <ModelWaitNote wait={modelWait} /> : working}
    </li>
  )
}

function PauseRow({ pause: { request, answer }, isOpen }: { pause: PauseRecord; isOpen: boolean }): ReactNode {
  return (
    <li className="step-line">
      <span className="step-icon paused">
        <Hand />
      </span>
      <div>
        <p className="two-lines" dir="auto">
          {request.title}
        </p>
        <p className="hint">{isOpen && !answer ? 'Waiting for you' : describeAnswer(answer)}</p>
      </div>
    </li>
  )
}

const RemarkRow = memo(function RemarkRow({ taskId, remark }: { taskId: string; remark: Remark }): ReactNode {
  const { kind, text, follows } = remark
  return (
    <li className="remark stack">
      {follows && (
        <div className="card stack earlier-answer">
          <h3 className="section-title">{follows.status === 'done' ? 'Earlier answer' : 'It had ended here'}</h3>

          <AnswerView taskId={taskId} result={follows.result} />
        </div>
      )}
      <div className="said">
        <p className="hint">{follows ? 'You followed up' : 'You corrected it'}</p>
        <p dir="auto">{kind === 'typed' ? text : BUTTON_WORDS[kind]}</p>
      </div>
    </li>
  )
})
