import type { ReactNode } from 'react'
import type { Task } from '../../shared/task.ts'

export function SaveAsRoutine(_props: { task: Task }): ReactNode {
  return null
}
