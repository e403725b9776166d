import type { ReactNode } from 'react'
import { isActive, type Task } from '../../shared/tasks/task.ts'
import { send } from '../commands/send.ts'
import { useDraft } from '../state/draft.ts'
import { LimitChips, type LimitEditor } from './LimitChips.tsx'

/** The task's limits, which the user can change while it runs and before a follow-up. */
export function Limits({ task: { id: taskId, limits, status } }: { task: Task }): ReactNode {
  const isEditable = useDraft(({ continues }) => continues) || isActive(status)
  if (!isEditable && limits.length === 0) return null
  const editor: LimitEditor = {
    add: (text, replaced) => window.errand.call('addLimit', { taskId, text, replaced }),
    remove: (limit) => send('removeLimit', { taskId, limit }),
  }
  return <LimitChips label="Limits" limits={limits} editor={isEditable ? editor : undefined} />
}
