import { X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { describeLimit } from '../../shared/tasks/limit.ts'
import { isActive, type Task } from '../../shared/tasks/task.ts'
import { send } from '../commands/send.ts'
import { useDraft } from '../state/draft.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'

/** The task's limits, which the user can change while it runs and before a follow-up. */
export function Limits({ task: { id: taskId, limits, status } }: { task: Task }): ReactNode {
  const isEditable = useDraft(({ continues }) => continues) || isActive(status)
  const [text, setText] = useState('')
  const { error, onSubmit } = useSubmission()
  const add = onSubmit(() => window.errand.call('addLimit', { taskId, text }).then(() => setText('')))
  if (!isEditable && limits.length === 0) return null
  return (
    <form onSubmit={add}>
      <ul className="chips with-icons limits" aria-label="Limits">
        {limits.map((limit) => (
          <li key={describeLimit(limit)} dir="auto">
            {describeLimit(limit)}
            {isEditable && (
              <button
                type="button"
                aria-label={`Remove ${describeLimit(limit)}`}
                onClick={() => send('removeLimit', { taskId, limit })}
              >
                <X />
              </button>
            )}
          </li>
        ))}
        {isEditable && (
          <li>
            <input
              aria-label="Add a limit"
              placeholder="+ Add a limit"
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          </li>
        )}
      </ul>
      {isEditable && <ErrorMessage message={error} />}
    </form>
  )
}
