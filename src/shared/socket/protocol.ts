import type { Evidence } from '../tasks/result.ts'
import type { Schedule } from '../routines/routine.ts'
import type { PageVisit, SavedFile, TaskStatus, Usage } from '../tasks/task.ts'

export const MAX_MESSAGE_LENGTH = 1_000_000
export const TOO_LONG = 'The message is too large: the limit is 1,000,000 characters. Send less in one call.'
/** In the data folder. It holds the address of the running app's socket. */
export const ADDRESS_FILE = 'socket-address'
/** On Wayland a hidden window never draws, and an agent's tabs live in those. Only the command line can say this. */
export const ON_X11 = '--ozone-platform=x11'

export interface Picture {
  base64: string
  mimeType: 'image/png' | 'image/jpeg'
}

/** How any call ended. `usage` means that the call itself was wrong. */
export interface Outcome<Data = unknown> {
  status: 'done' | 'failed' | 'usage' | 'needs_user'
  text: string
  data?: Data
  image?: Picture
  files?: SavedFile[]
  page?: PageVisit
}

export interface TaskReport {
  id: string
  status: TaskStatus
  text: string
  answer: string
  unverified: string[]
  /** Values that no page showed, and that code worked out from those that one did. */
  computed: { value: string; working: string }[]
  evidence: Evidence[]
  /** How many steps it has taken. */
  steps: number
  pages: PageVisit[]
  files: SavedFile[]
  usage: Usage
  /** Set for a run of steps. */
  routine?: { id?: string; name: string }
}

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

/** Names a model in place of the app's own. `apiKey` is for the server at `modelUrl`. */
export interface ModelFlags {
  model?: string
  modelUrl?: string
  apiKey?: string
}

/** Paths in requests are absolute. `routine` is a routine's name or id. */
export type Request =
  | { method: 'action'; action: string; args: unknown; space?: string; signedOut?: boolean; cwd: string }
  | { method: 'closeSpace'; space?: string }
  | ({ method: 'startTask'; text: string; files?: string[] } & ModelFlags)
  | ({ method: 'tellTask'; taskId: string; text: string } & ModelFlags)
  | ({ method: 'resumeTask'; taskId: string } & ModelFlags)
  /** Ends when the task does, or when it pauses and nobody could answer. It tells of the steps after `afterSteps`. */
  | { method: 'followTask'; taskId: string; afterSteps?: number }
  | { method: 'stopTask'; taskId: string }
  | { method: 'exportTask'; taskId: string; format: 'html' | 'json' }
  | ({
      method: 'runRoutine'
      routine: string
      values: Record<string, string>
      csv?: string
      again?: boolean
    } & ModelFlags)
  | { method: 'showRoutine'; routine: string }
  | { method: 'deleteRoutine'; routine: string }
  | { method: 'saveTaskAsRoutine'; taskId: string; name?: string }
  | { method: 'saveRoutine'; name: string; path: string; values: Record<string, string>; replace?: boolean }
  | { method: 'scheduleRoutine'; routine: string; schedule: Schedule | 'on' | 'off' }
  | { method: 'exportRoutines'; routines: string[] }
  | { method: 'importRoutines'; path: string }
  | { method: 'cache'; command: 'stats' | 'list' | 'clear'; space?: string; site?: string }
  | { method: 'cancel'; requestId: number }
  | { method: 'routines' }
  | { method: 'tasks' }
  | { method: 'status' }
  | { method: 'show' }
  | { method: 'quit' }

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
  items?: object
}

/** An action as clients know it. The build derives these from the catalog. */
export interface ActionManifest {
  name: string
  /** For models, where every token counts. */
  description: string
  /** For people. */
  help: string
  positionals: string[]
  examples: string[]
  readOnly: boolean
  parameters: { type: 'object'; properties: Record<string, ArgumentSchema>; required?: string[] }
  argumentHelp: Record<string, string>
}
