import { render } from '../../../shared/results/render.ts'
import { describeLimit } from '../../../shared/tasks/limit.ts'
import { describeOutcome, reportedChange, type Receipt, type ReportedChange } from '../../../shared/tasks/receipt.ts'
import { changesOf } from '../../../shared/tasks/recap.ts'
import { reportedEvidence, type ReportedEvidence, type TaskResult } from '../../../shared/tasks/result.ts'
import type { RecordedAction, Remark, Step, Task } from '../../../shared/tasks/task.ts'
import { formatTarget } from '../../page/locate/phrases/target-phrase.ts'

type Origin =
  'id' | 'text' | 'rules' | 'attachments' | 'about' | 'tabId' | 'profileId' | 'routine' | 'spaceId' | 'model'
type Progress = 'status' | 'queued' | 'startedAt' | 'endedAt' | 'usage' | 'pauses' | 'pages' | 'files' | 'parts'

/** Format 1 of the JSON export. Other programs read it, so it keeps this shape when the log's own changes. */
interface ExportedTask extends Pick<Task, Origin | Progress> {
  version: 1
  /** The limits as their chips read. */
  limits: string[]
  result?: ExportedResult
  steps: ExportedStep[]
  remarks: ExportedRemark[]
  /** Missing for a task from a version that kept no receipts. */
  changes?: ExportedChange[]
}

interface ExportedChange extends ReportedChange, Pick<Receipt, 'at' | 'allowedBy' | 'status'> {
  /** What came of it, in words. */
  outcome: string
}

type ExportedResult = TaskResult<ReportedEvidence>

interface ExportedRemark extends Pick<Remark, 'text' | 'at' | 'afterSteps'> {
  follows?: { status: Task['status']; result: ExportedResult; endedAt: number }
}

interface ExportedStep extends Pick<Step, 'number' | 'action' | 'summary' | 'startedAt' | 'state' | 'page' | 'part'> {
  /** The action as it was asked for, with its elements in words. */
  deed?: Pick<RecordedAction, 'args' | 'isSecret'> & { target?: string; to?: string }
  output: string
  hasPicture?: boolean
  /** The picture as a data URL. */
  picture?: string
}

function exportedStep(step: Step, picture: string | undefined): ExportedStep {
  const { number, action, summary, recorded, startedAt, state, items, page, part, hasPicture } = step
  const [target, to] = [recorded?.target, recorded?.to].map((each) => each && formatTarget(each))
  const deed = recorded && { args: recorded.args, target, to, isSecret: recorded.isSecret }
  return { number, action, summary, deed, startedAt, state, output: render(items), page, part, hasPicture, picture }
}

function exportedResult(result: TaskResult): ExportedResult {
  return { ...result, evidence: result.evidence.map(reportedEvidence) }
}

function exportedRemark({ text, at, afterSteps, follows }: Remark): ExportedRemark {
  return { text, at, afterSteps, follows: follows && { ...follows, result: exportedResult(follows.result) } }
}

function exportedChange(receipt: Receipt): ExportedChange {
  const { at, allowedBy, status } = receipt
  return { ...reportedChange(receipt), at, allowedBy, status, outcome: describeOutcome(receipt) }
}

export function exportedTask(task: Task, pictureOf: (step: number) => string | undefined): ExportedTask {
  const { id, text, rules, attachments, about, tabId, profileId, routine, spaceId, model } = task
  const { status, queued, startedAt, endedAt, usage, pauses, pages, files, parts, result } = task
  const origin = { id, text, rules, attachments, about, tabId, profileId, routine, spaceId, model }
  const progress = { status, queued, startedAt, endedAt, usage, pauses, pages, files, parts }
  return {
    version: 1,
    ...origin,
    limits: task.limits.map(describeLimit),
    ...progress,
    result: result && exportedResult(result),
    steps: task.steps.map((step) => exportedStep(step, pictureOf(step.number))),
    remarks: task.remarks.map(exportedRemark),
    changes: changesOf(task) && task.receipts.map(exportedChange),
  }
}
