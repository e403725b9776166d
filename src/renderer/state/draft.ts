import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { SavedFile } from '../../shared/results/sources.ts'
import type { LimitEdits, ModelLimit } from '../../shared/tasks/limit.ts'
import { withoutSecrets } from '../../shared/secrets/stated.ts'
import { focusField } from './focus.ts'

export interface Draft {
  text: string
  files: SavedFile[]
  /** The user's tab that the task is to work in. */
  tabId?: string
  /** The text goes to the selected task, and starts no new one. */
  continues: boolean
  limitEdits: LimitEdits
  /** What a model on this computer has read from a text. */
  readByModel?: { text: string; limits: ModelLimit[] }
}

const UNEDITED: LimitEdits = { added: [], removed: [] }

/** What is in the composer. Its text survives a restart in localStorage, less any password in it. */
export const useDraft = create(
  persist((): Draft => ({ text: '', files: [], continues: false, limitEdits: UNEDITED }), {
    name: 'errand.draft',
    partialize: ({ text }) => ({ text: withoutSecrets(text) }),
  }),
)

/** Edits to the limits go with the text that they were made for. */
export function setDraft(text: string): void {
  useDraft.setState({ text, ...(text === '' && { limitEdits: UNEDITED }) })
}

export function continueTask(continues: boolean): void {
  useDraft.setState({ continues })
}

/** Only a new task takes files. */
export function attach(added: SavedFile[]): void {
  const kept = useDraft.getState().files.filter(({ path }) => !added.some((file) => file.path === path))
  if (added.length > 0) useDraft.setState({ files: [...kept, ...added], continues: false })
}

export function editInComposer(text: string, files?: SavedFile[]): void {
  useDraft.setState({ text, continues: false, limitEdits: UNEDITED, ...(files && { files }) })
  focusField('composer')
}
