import type { Prompt, Reply } from '../model.ts'

export const CONTEXT_TOKENS = 8192
export const MAX_REPLY_TOKENS = 2048

/** The worker takes one prompt at a time and answers each exactly once, also after an abort. */
export type WorkerRequest = { type: 'reply'; prompt: Prompt } | { type: 'abort' }

export type WorkerAnswer =
  | { type: 'reply'; reply: Reply }
  /** After a fatal error the worker is of no more use. */
  | { type: 'error'; message: string; fatal: boolean }
