import type { Picture } from '../results/sources.ts'
import type { ReportedChange } from '../tasks/receipt.ts'
import type { ReportedEvidence } from '../tasks/result.ts'
import type { PageVisit, SavedFile } from '../results/sources.ts'
import type { TaskStatus, Usage } from '../tasks/task.ts'

export const MAX_MESSAGE_LENGTH = 1_000_000
export const TOO_LONG = 'The message is too large: the limit is 1,000,000 characters. Send less in one call.'
/** This file in the data folder holds the address of the running app's socket. */
export const ADDRESS_FILE = 'socket-address'
/** An app that cannot start leaves the reason in this file of the data folder. */
export const START_ERROR_FILE = 'start-error'
/** On Wayland a hidden window never draws, and an agent's tabs live in those. It only works as a command-line switch. */
export const ON_X11 = '--ozone-platform=x11'

/** How any call ended. `usage` means that the call itself was wrong. */
export interface Outcome<Data = unknown> {
  status: 'done' | 'failed' | 'usage' | 'needs_user'
  text: string
  data?: Data
  image?: Picture
  files?: SavedFile[]
  page?: PageVisit
  changes?: ReportedChange[]
}

export interface TaskReport {
  id: string
  status: TaskStatus
  text: string
  answer: string
  unverified: string[]
  /** Values that no page showed, and that code worked out from those that one did. */
  computed: { value: string; working: string }[]
  evidence: ReportedEvidence[]
  /** Its receipts. Missing for a task from a version that kept none. */
  changes?: ReportedChange[]
  /** How many steps it has taken. */
  steps: number
  pages: PageVisit[]
  files: SavedFile[]
  usage: Usage
  /** The limits in force, as their chips read. */
  limits: string[]
  /** Set for a run of steps. */
  routine?: { id?: string; name: string }
}

/** A task that has been set going, with the number of steps that it had by then. */
export type StartedReport = Pick<TaskReport, 'id' | 'steps'>

export interface AppStatus {
  pid: number
  version: string
  electron: string
  /** Whether anyone can answer a pause. */
  attended: boolean
  model: string
  practiceUrl: string
  spaces: string[]
}

/** Progress on a request that has not ended yet. */
export interface Progress {
  kind: 'step' | 'pause'
  text: string
}

/** Each message is one line of JSON. A reply with no id is about a message that could not be read. */
export type Reply = { id?: number } & ({ outcome: Outcome } | { progress: Progress })

export interface ArgumentSchema {
  type: 'string' | 'number' | 'boolean' | 'array'
  enum?: string[]
  items?: ArgumentSchema
}

/** An action as clients know it. The build derives these from the catalog. */
export interface ActionManifest {
  name: string
  /** The short text for models, where every token counts. */
  description: string
  /** The longer text for people. */
  help: string
  positionals: string[]
  examples: string[]
  readOnly: boolean
  parameters: { type: 'object'; properties: Record<string, ArgumentSchema>; required?: string[] }
  argumentHelp: Record<string, string>
}
