import { z } from 'zod'
import type { Inspection } from './inspection.ts'
import type { SavedLogin } from './login.ts'
import { modelChoiceSchema, type ModelState } from './model.ts'
import { REMEMBERED_RISKS, type Pause, type Permission } from './pause.ts'
import type { Box, SpaceState } from './space.ts'
import type { Task, TaskEvent, TaskSummary } from './task.ts'

export interface PracticeErrand {
  title: string
  text: string
}

export interface WindowState {
  spaces: SpaceState[]
  activeSpaceId: string
  /** Everything that is waiting for the user, oldest first. */
  pauses: Pause[]
  /** The latest tasks, newest first. */
  tasks: TaskSummary[]
  permissions: Permission[]
  logins: SavedLogin[]
  model: ModelState
  /** False until the user has left the first-run screen. */
  welcomed: boolean
  practice: { url: string; errands: PracticeErrand[] }
  /** The JSON that an MCP client's settings need, and the path of the skill file. */
  outsideAgents: { mcpConfig: string; skillPath: string }
  /** True on the fallback Electron, where only local pages open. */
  localPagesOnly: boolean
}

const none = z.undefined()
const space = z.object({ spaceId: z.string() })
const tab = z.object({ tabId: z.string() })
const task = z.object({ taskId: z.string() })
const pause = z.object({ pauseId: z.string() })

/** Everything that the window may ask of the main process. A failure rejects with a message for the user. */
export const commandSchemas = {
  getState: none,
  getTask: task,
  /** Starts the task in a new background Space. The active Space stays as it is. */
  startTask: z.object({ text: z.string() }),
  stopTask: task,
  addLimit: task.extend({ text: z.string().max(500) }),
  removeLimit: task.extend({ limit: z.string() }),
  showFile: task.extend({ path: z.string() }),

  approve: pause.extend({ remember: z.enum(['task', 'site', 'reads']).optional() }),
  deny: pause.extend({ note: z.string() }),
  reply: pause.extend({ text: z.string() }),
  /** Gives the user an agent's Space and shows it. A waiting approval is withdrawn. */
  takeOver: space,
  /** Also ends a handover pause. */
  handBack: space,

  revokePermission: z.object({
    origin: z.string(),
    kind: z.enum([...REMEMBERED_RISKS, 'reads']),
    signature: z.string(),
  }),
  saveLogin: z.object({
    site: z.string(),
    username: z.string().trim().min(1, 'Give the user name.'),
    password: z.string().min(1, 'Give the password.'),
  }),
  removeLogin: z.object({ id: z.number() }),

  newSpace: none,
  showSpace: space,
  /** Stops whatever agent is working there. */
  closeSpace: space,
  /** Opens in the active Space, or in the user's first Space when an agent controls the active one. */
  newTab: z.object({ address: z.string().optional() }),
  showTab: tab,
  closeTab: tab,
  /** Loads a URL or a search in the active tab. */
  openAddress: z.object({ address: z.string() }),
  travel: z.object({ to: z.enum(['back', 'forward', 'reload', 'stop']) }),
  /** Reads the active tab as an agent would. */
  inspect: none,
  /** Where the native page view goes. `null` hides it, as anything drawn over that area needs. */
  placePage: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).nullable(),

  chooseModel: modelChoiceSchema,
  /** Opens a file dialog, and chooses the GGUF file if the user picks one. */
  chooseModelFile: none,
  downloadModel: z.object({ id: z.string() }),
  pauseDownload: z.object({ id: z.string() }),
  finishWelcome: none,
  copyText: z.object({ text: z.string() }),
}

export type CommandName = keyof typeof commandSchemas
export type CommandInput<Name extends CommandName> = z.infer<(typeof commandSchemas)[Name]>

interface CommandResults {
  getState: WindowState
  getTask: Task
  inspect: Inspection
  startTask: { taskId: string }
}
export type CommandResult<Name extends CommandName> = Name extends keyof CommandResults ? CommandResults[Name] : void

/** What the main process tells the window. */
export interface Notices {
  state: WindowState
  taskEvent: { taskId: string; event: TaskEvent }
  /** The active Space's tab while an agent controls it, as a data URL. */
  picture: { tabId: string; url: string }
  /** The element that an agent is acting on, in its tab's CSS pixels. */
  aim: { tabId: string; box: Box }
  /** A menu shortcut that moves focus into the window's own interface. */
  focus: 'address' | 'composer'
}

/** `window.errand` in the renderer. */
export interface Bridge {
  call<Name extends CommandName>(name: Name, input: CommandInput<Name>): Promise<CommandResult<Name>>
  /** Returns the function that unsubscribes. */
  on<Name extends keyof Notices>(name: Name, listener: (notice: Notices[Name]) => void): () => void
}
