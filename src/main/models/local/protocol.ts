import type { Prompt, Reply } from '../model.ts'

/** With `auto`, the worker uses a GPU if it finds one. */
export type Device = 'auto' | 'cpu'

/** Sent before the model loads, so that a later crash can be put down to the right device. */
export interface DeviceNotice {
  type: 'device'
  isGpu: boolean
}

/** The worker takes one prompt at a time and answers each exactly once, also after an abort. */
export type WorkerRequest = { type: 'reply'; prompt: Prompt } | { type: 'abort' }

export type WorkerAnswer =
  | { type: 'reply'; reply: Reply }
  | { type: 'overflow'; message: string }
  /** After a fatal error the worker is of no more use. */
  | { type: 'error'; message: string; fatal: boolean }
