import { Sheet } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Parameter, RoutineSummary, SheetPreview } from '../../shared/routines/routine.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { useWindow } from '../state/window.ts'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { formatCount } from '../ui/format.ts'
import { runRoutine, showRun } from './running.ts'
import { ValueFields } from './ValueFields.tsx'

export interface PendingRun {
  routine: RoutineSummary
  parameters: Parameter[]
}

/** Runs a routine that takes no values. For any other, it returns the props of the dialog that asks for them. */
export async function beginRun(routineId: string): Promise<PendingRun | undefined> {
  const routine = useWindow.getState().state!.routines.find(({ id }) => id === routineId)!
  const review = await window.errand.call('reviewSteps', { steps: routine.steps })
  const parameters = review.parameters.filter(({ isSecret }) => !isSecret)
  if (parameters.length > 0 && review.problems.length === 0) return { routine, parameters }
  return runRoutine(routineId).then(() => undefined)
}

export function RunDialog({ routine, parameters, onClose }: PendingRun & { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState(routine.values)
  const [sheet, setSheet] = useState<SheetPreview>()
  const { error, submit, onSubmit } = useSubmission()
  const request = { routineId: routine.id, values: typed }
  const asked = parameters.filter(({ name }) => !sheet?.columns.includes(name))

  async function start(again: boolean): Promise<void> {
    if (sheet) showRun(await window.errand.call('runRoutineSheet', { ...request, path: sheet.path, again }))
    else await runRoutine(routine.id, typed)
    onClose()
  }

  async function chooseSheet(): Promise<void> {
    setSheet((await window.errand.call('chooseRoutineSheet', request)) ?? sheet)
  }

  return (
    <Dialog title={routine.name} onClose={onClose}>
      <form className="run-form stack" onSubmit={onSubmit(() => start(false))}>
        {sheet && (
          <p role="status">
            <strong>{sheet.name}</strong> has {formatCount(sheet.rows, 'row')}. Each row gives its own{' '}
            {sheet.columns.join(', ')}.{sheet.done > 0 && ` The last run has done ${sheet.done} of them.`}
            {asked.length > 0 && ' It has no column for these, so every row gets the same value:'}
          </p>
        )}
        {asked.length > 0 && <ValueFields parameters={asked} values={typed} onChange={setTyped} />}
        <ErrorMessage message={error} />
        <div className="dialog-actions">
          <button type="button" className="button quiet" onClick={() => submit(chooseSheet)}>
            <Sheet /> {sheet ? 'Another file…' : 'For each row of a CSV…'}
          </button>
          {sheet && sheet.done > 0 && (
            <button type="button" className="button" onClick={() => submit(() => start(true))}>
              Run all again
            </button>
          )}
          <button className="button primary" disabled={sheet && sheet.done === sheet.rows}>
            {sheet ? `Run ${formatCount(sheet.rows - sheet.done, 'row')}${sheet.done > 0 ? ' left' : ''}` : 'Run'}
          </button>
        </div>
      </form>
    </Dialog>
  )
}
