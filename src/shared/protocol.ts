import type { Evidence } from './result.ts'
import type { PageVisit, SavedFile, TaskStatus, Usage } from './task.ts'

export const MAX_MESSAGE_LENGTH = 1_000_000
export const TOO_LONG = 'The message is too large: the limit is 1,000,000 characters. Send less in one call.'
/** In the data folder. It holds the address of the running app's socket. */
export const ADDRESS_FILE = 'socket-address'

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
  evidence: Evidence[]
  pages: PageVisit[]
  files: SavedFile[]
  usage: Usage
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

export type Request =
  | { method: 'action'; action: string; args: unknown; space?: string; signedOut?: boolean; cwd: string }
  /** `apiKey` is for the server at `modelUrl`, which is never sent the app's own key. */
  | { method: 'startTask'; text: string; model?: string; modelUrl?: string; apiKey?: string }
  /** Ends when the task does, or when it pauses and nobody could answer. */
  | { method: 'followTask'; taskId: string }
  | { method: 'stopTask'; taskId: string }
  | { method: 'closeSpace'; space?: string }
  | { method: 'cancel'; requestId: number }
  | { method: 'tasks' | 'status' | 'show' | 'quit' }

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
