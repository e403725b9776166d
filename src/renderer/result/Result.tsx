import { Copy, Maximize2, Pencil, Play, RefreshCw, ShieldCheck, TriangleAlert } from 'lucide-react'
import { Fragment, useMemo, type ReactNode } from 'react'
import {
  approvalsOf,
  describeAnswer,
  doubtAbout,
  isFullyBacked,
  keyActionsOf,
  noteOnChanges,
  usageOf,
  wasDenied,
} from '../../shared/tasks/recap.ts'
import type { Receipt } from '../../shared/tasks/receipt.ts'
import { tally, type TaskResult } from '../../shared/tasks/result.ts'
import type { Task } from '../../shared/tasks/task.ts'
import { clip } from '../../shared/text/strings.ts'
import { ShowStep } from '../routines/teach/ShowStep.tsx'
import { SaveAsRoutine } from '../routines/SaveAsRoutine.tsx'
import { attempt } from '../commands/send.ts'
import { editInComposer } from '../state/draft.ts'
import { openScreen } from '../state/window.ts'
import { toast } from '../state/toast.ts'
import { continueOrAsk } from '../tasks/continuing.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { AnswerView } from './AnswerView.tsx'
import { Excerpt, StepLink } from './Excerpt.tsx'
import { FileItem } from './FileItem.tsx'
import { PageLink } from './PageLink.tsx'
import { ReceiptItem } from './ReceiptItem.tsx'
import { MOST_UNFOLDED, ShortList } from './ShortList.tsx'
import './result.css'

const SHIELD = 'The marked values and the changes have evidence. What the words say of them is not checked.'

const MOST_LISTED_VALUES = 12

interface Props {
  task: Task
  result: TaskResult
  /** In the panel, the timeline above it already has the steps. */
  isPage?: boolean
}

export function Result({ task, result, isPage }: Props): ReactNode {
  const { marks = [] } = result
  const doubt = doubtAbout(task)
  const backed = useMemo(() => Map.groupBy(result.marks ?? [], ({ evidence }) => evidence), [result])
  const copy = (): void =>
    attempt(() => window.errand.call('copyText', { text: result.answer }).then(() => toast('Copied the answer')))
  return (
    <section className="result stack" aria-label="Result">
      <div className="card stack result-card" data-status={wasDenied(task) ? 'denied' : task.status}>
        <AnswerView taskId={task.id} result={result} />
        {result.unverified.length > 0 && <Unverified values={result.unverified} />}
        {task.status === 'done' && doubt && (
          <div className="unverified">
            <h3 className="row">
              <TriangleAlert /> {doubt}
            </h3>
          </div>
        )}
        {task.status === 'done' && (
          <div className="row tally hint">
            {isFullyBacked(task) && (
              <ShieldCheck role="img" aria-label={SHIELD}>
                <title>{SHIELD}</title>
              </ShieldCheck>
            )}
            <span className="grow">{marks.length > 0 ? `Values: ${tally(marks)}` : 'It has no values to check.'}</span>
            <IconButton icon={Copy} label="Copy the answer" onClick={copy} />
          </div>
        )}
      </div>
      {!isPage && <NextSteps task={task} />}
      <Changes task={task} />
      <ShortList title="Files" items={task.files}>
        {(file) => <FileItem taskId={task.id} file={file} />}
      </ShortList>
      <ShortList title="Evidence" items={result.evidence}>
        {(evidence, index) => (
          <Excerpt
            evidence={evidence}
            values={backed.get(index)?.map(({ shown, value }) => shown ?? value) ?? evidence.values}
          />
        )}
      </ShortList>
      <ShortList title="Pages visited" items={task.pages}>
        {(page) => (
          <>
            <PageLink page={page} />
            <span className="clip hint">{page.url}</span>
          </>
        )}
      </ShortList>
      {isPage && <Actions task={task} />}
      <dl className="usage hint">
        {usageOf(task).map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  )
}

function Actions({ task }: { task: Task }): ReactNode {
  return (
    <>
      <ShortList title="Key actions" items={keyActionsOf(task)}>
        {({ number, summary, state }) => (
          <div className="row key-action">
            <span className="grow" dir="auto">
              {summary}
              {state === 'unknown' && <span className="hint"> (outcome unknown)</span>}
            </span>
            <StepLink step={number} />
          </div>
        )}
      </ShortList>
      <ShortList title="Approvals" items={approvalsOf(task)}>
        {({ request, answer }) => (
          <>
            <p dir="auto">{request.title}</p>
            <p className="hint">{describeAnswer(answer)}</p>
          </>
        )}
      </ShortList>
    </>
  )
}

function Changes({ task }: { task: Task }): ReactNode {
  const note = noteOnChanges(task)
  // The list shows only its first few, and must not fold away the ones that need a look.
  const isSettled = ({ state }: Receipt): number => Number(state === 'confirmed')
  const receipts =
    task.receipts.length > MOST_UNFOLDED ? task.receipts.toSorted((a, b) => isSettled(a) - isSettled(b)) : task.receipts
  return (
    <>
      <ShortList title="What changed" items={receipts}>
        {(receipt) => <ReceiptItem receipt={receipt} />}
      </ShortList>
      {note && <p className="hint">{note}</p>}
    </>
  )
}

function NextSteps({ task }: { task: Task }): ReactNode {
  const { id: taskId, status, text, attachments, about, routine, pages } = task
  return (
    <div className="row next-steps">
      <button className="button small" onClick={() => openScreen('result')}>
        <Maximize2 /> Open in full
      </button>
      {status === 'done' ? (
        !routine &&
        pages.length > 0 && (
          <button
            className="button small"
            title="Read the page afresh, and check the answer against it"
            onClick={() => attempt(() => continueOrAsk('recheckTask', { taskId }))}
          >
            <RefreshCw /> Check again
          </button>
        )
      ) : (
        <>
          <button
            className="button small primary"
            onClick={() => attempt(() => continueOrAsk('resumeTask', { taskId }))}
          >
            <Play /> Go on
          </button>
          {task.routine?.id && <ShowStep taskId={taskId} />}
          <button className="button small" onClick={() => editInComposer(text, attachments, about)}>
            <Pencil /> Edit and try again
          </button>
        </>
      )}
      <SaveAsRoutine task={task} />
    </div>
  )
}

function Unverified({ values }: { values: string[] }): ReactNode {
  const more = values.length - MOST_LISTED_VALUES
  return (
    <div className="unverified stack">
      <h3 className="row">
        <TriangleAlert /> Not verified
      </h3>
      <p>The pages do not back {values.length === 1 ? 'this value. Check it' : 'these values. Check them'} yourself.</p>
      <ul className="chips" aria-label="Unverified values">
        {values.slice(0, MOST_LISTED_VALUES).map((value) => (
          <li key={value} dir="auto">
            {clip(value, 120)}
          </li>
        ))}
        {more > 0 && <li>and {more} more</li>}
      </ul>
    </div>
  )
}
