import { Play } from 'lucide-react'
import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { runRoutine } from './running.ts'
import './entrances.css'

async function watch(routineId: string, onStart?: () => void): Promise<void> {
  const { errand } = window
  const taskId = await runRoutine(routineId)
  onStart?.()
  const { spaceId } = await errand.call('getTask', { taskId })
  await errand.call('showSpace', { spaceId })
}

export function PracticeRoutines({ state, onStart }: { state: WindowState; onStart?: () => void }): ReactNode {
  const { error, submit } = useSubmission()
  return (
    <>
      <ul className="practice-routines stack" aria-label="Practice routines">
        {state.routines
          .filter(({ isPractice }) => isPractice)
          .map(({ id, name, task }) => (
            <li key={id}>
              <button className="card row" title={task} onClick={() => submit(() => watch(id, onStart))}>
                <Play />
                <strong className="grow">{name}</strong> <span className="badge">Routine</span>
              </button>
            </li>
          ))}
      </ul>
      <ErrorMessage message={error} />
    </>
  )
}
