import type { ClaimedKind } from '../../../shared/lang/language.ts'
import type { ActionResult, Failure } from '../../../shared/results/items.ts'
import type { TabChoice } from '../../../shared/tasks/asked-tab.ts'
import type { LimitEdits, ResultShape, ModelLimit } from '../../../shared/tasks/limit.ts'
import type { TaskResult } from '../../../shared/tasks/result.ts'
import type { PageVisit, SavedFile } from '../../../shared/results/sources.ts'
import type { PartPlan } from '../../../shared/tasks/part.ts'
import type { Step, Task } from '../../../shared/tasks/task.ts'
import type { ActionCall } from '../../actions/action.ts'
import type { Computing } from '../compute/computing.ts'
import type { UserDetails } from '../details/user-details.ts'
import type { Model, Prompt, Reply } from '../../models/model.ts'
import type { Sources } from '../reading/sources.ts'

export interface TaskRequest {
  text: string
  /** Absolute paths of the files that the user attached. */
  files?: string[]
  /** The user's tab that the task is about. */
  tabId?: string
  /** The user's tabs that the task asks about. They are only read. */
  about?: TabChoice[]
  /** The profile of the Space that the user is looking at, unless given. */
  profileId?: string
  /** The words that limits are read from, when `text` holds steps, whose labels and values set none. */
  rules?: string
  /** The task's steps take a password or another secret, so typing one is no guess. */
  takesSecret?: boolean
  /** What the user did to the chips before Run. */
  limitEdits?: LimitEdits
  /** What a model read from the text before Run, as the user saw it. */
  modelLimits?: ModelLimit[]
  /** Their sites count as named by the user. */
  addresses?: string[]
  /** Values to keep out of the log. */
  secrets?: string[]
}

export interface Ending {
  status: 'done' | 'failed'
  result: TaskResult
}

/** The task was stopped, and its worker has something to show for it. */
export interface Stopped {
  status: 'stopped'
  result: TaskResult
}

export type PartWorker = (context: TaskContext, plan: PartPlan) => Promise<Ending>

export interface Splitting {
  /** How many more parts this run may have. */
  readonly room: number
  /** Has `work` do each part in a Space of its own, and gives the step that holds their merged table. */
  run(plans: PartPlan[], work: PartWorker): Promise<Step>
}

/** What the worker of a task may use. Everything that it does here is written to the task's log. */
export interface TaskContext {
  readonly signal: AbortSignal
  /** The task's text or its follow-up, with the passwords that the log leaves out. */
  readonly said: string
  /** The user can change it while the task runs. */
  readonly shape: ResultShape | undefined
  readonly hasPage: boolean
  /** The task is about tabs or files, and has had no need of a Space so far. */
  readonly isQuestion: boolean
  readonly sources: Sources
  /** The user's tabs, bookmarks and history that the task may mean. */
  readonly places: PageVisit[]
  /** The address of a search for WORDS, in the user's search engine. */
  readonly webSearch: string
  /** Queries the task's tables and calculates, with results that are evidence. */
  readonly computing: Computing
  /** A part has none, so it cannot be split again. */
  readonly splitting?: Splitting
  readonly details: UserDetails
  /** The task as logged so far. A part is shown only its own steps. */
  task(): Task
  /** Names a row of a CSV file or a loop on the cards that follow. An interruption casts no doubt on a row that `isNew`. */
  beginRow(name: string | undefined, isNew: boolean): void
  /** Runs one step through the gate. A screenshot is saved among the task's files, unless it is `onlyToLook` at. */
  act(call: ActionCall, options?: { onlyToLook?: boolean }): Promise<ActionResult>
  /** Counts the call's tokens and cost, and throws once the task is past its limits. */
  consult(model: Model, prompt: Prompt): Promise<Reply>
  /** A secret answer is kept out of the log. */
  askUser(question: string, isSecret?: boolean): Promise<string>
  /** Waits for any change that is still held, delayed or unanswered, and says if one was kept from leaving or rejected. */
  heldBack(): Promise<Failure | undefined>
  /** Looks the answer's values up in what the task's steps have shown, and its changes in the receipts. */
  check(answer: string, did?: ClaimedKind[]): TaskResult
  /** Saves a file among the task's results. */
  saveFile(name: string, content: string | Uint8Array): Promise<SavedFile>
  /** What the user has said since this was last called. */
  takeCorrections(): string[]
}

/** Whatever does a task: the agent with a model, or a routine's steps. */
export interface Worker {
  /** Shown with the result: the model's name, or "Routine". */
  name: string
  /** The model that answers the task's side questions. A run of steps has none. */
  model?: Model
  /** The host that the model's prompts go to. It is missing when they stay on this computer. */
  modelHost?: string
  /** Set when the task is a run of steps. `id` is missing when they were typed as the task. */
  routine?: { id?: string; name: string }
  /** A thrown error fails the task, with its message as the answer. */
  work(context: TaskContext): Promise<Ending | Stopped>
}
