import { z } from 'zod'
import { RESULT_SHAPES, type Limit } from '../tasks/limit.ts'
import { taskSettingsSchema, type TaskSettings } from '../tasks/settings.ts'
import type { SavedFile, Task, TaskEvent, TaskSummary } from '../tasks/task.ts'
import { none, task } from './ids.ts'

const limit = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('site'), domain: z.string() }),
  z.object({ kind: z.literal('read_only') }),
  z.object({ kind: z.literal(['never', 'pause_at']), phrase: z.string() }),
  z.object({ kind: z.literal('result'), shape: z.enum(RESULT_SHAPES) }),
])

export const taskCommands = {
  getTask: task,
  /** Starts the task in a new background Space, or in the tab that is given. `files` come from `chooseAttachments`. */
  startTask: z.object({ text: z.string(), files: z.array(z.string()).optional(), tabId: z.string().optional() }),
  /** The limits that a task with this text would have. */
  previewLimits: z.object({ text: z.string() }),
  /** Opens a file dialog. */
  chooseAttachments: none,
  /** A correction while the task runs, and a follow-up once it has ended. */
  tellTask: task.extend({ text: z.string() }),
  /** Lets a task that failed or was stopped go on from where it was. */
  resumeTask: task,
  /** Has the agent read the page afresh and check its answer. */
  recheckTask: task,
  stopTask: task,
  addLimit: task.extend({ text: z.string().max(500) }),
  removeLimit: task.extend({ limit }),
  /** Newest first. */
  searchTasks: z.object({ query: z.string() }),
  /** With its evidence and pictures. Files that it downloaded stay. */
  deleteTask: task,
  /** A data URL, for a step that has a picture. */
  getStepPicture: task.extend({ step: z.number() }),
  changeTaskSettings: taskSettingsSchema,
}

export interface TaskResults {
  getTask: Task
  startTask: { taskId: string }
  previewLimits: Limit[]
  chooseAttachments: SavedFile[]
  searchTasks: TaskSummary[]
  getStepPicture: string | undefined
}

export interface TasksState {
  /** The latest tasks, newest first. */
  tasks: TaskSummary[]
  taskSettings: TaskSettings
}

export interface TaskNotices {
  taskEvent: { taskId: string; event: TaskEvent }
}
