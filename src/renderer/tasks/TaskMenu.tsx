import { Braces, Ellipsis, FileText, Pencil, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { nameOf } from '../../shared/tasks/files.ts'
import { attempt } from '../commands/send.ts'
import { editInComposer } from '../state/draft.ts'
import { focusField } from '../state/focus.ts'
import { showTaskList, useTasks } from '../state/tasks.ts'
import { toast } from '../state/toast.ts'
import { confirm } from '../ui/floating/confirm.tsx'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { Menu, type MenuEntry } from '../ui/floating/Menu.tsx'

async function exportTask(taskId: string, format: 'html' | 'json'): Promise<void> {
  const path = await window.errand.call('exportTask', { taskId, format })
  if (path) toast(`Saved ${nameOf(path)}`)
}

async function copyToComposer(taskId: string): Promise<void> {
  const { text, attachments, about } = await window.errand.call('getTask', { taskId })
  editInComposer(text, attachments, about)
}

async function deleteTask(taskId: string): Promise<void> {
  const description =
    'Its steps, pictures and evidence are deleted for good, and its Space is closed. Files that it saved stay on this computer.'
  if (!(await confirm({ title: 'Delete this task?', description, action: 'Delete', danger: true }))) return
  await window.errand.call('deleteTask', { taskId })
  if (useTasks.getState().selectedId === taskId) showTaskList()
  focusField('composer')
}

export function menuOfTask(taskId: string): MenuEntry[] {
  return [
    { label: 'Use as a new task', icon: Pencil, onSelect: () => attempt(() => copyToComposer(taskId)) },
    { label: 'Export as a web page…', icon: FileText, onSelect: () => attempt(() => exportTask(taskId, 'html')) },
    { label: 'Export as JSON…', icon: Braces, onSelect: () => attempt(() => exportTask(taskId, 'json')) },
    'separator',
    { label: 'Delete task…', icon: Trash2, danger: true, onSelect: () => attempt(() => deleteTask(taskId)) },
  ]
}

export function TaskMenu({ taskId }: { taskId: string }): ReactNode {
  return (
    <Menu items={menuOfTask(taskId)}>
      <IconButton icon={Ellipsis} label="More for this task" />
    </Menu>
  )
}
