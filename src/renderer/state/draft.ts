import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { SavedFile } from '../../shared/results/sources.ts'
import { MOST_ASKED_TABS, type TabChoice } from '../../shared/tasks/asked-tab.ts'
import type { LimitEdits, ModelLimit } from '../../shared/tasks/limit.ts'
import { withoutSecrets } from '../../shared/secrets/stated.ts'
import { focusField } from './focus.ts'

export interface Draft {
  text: string
  files: SavedFile[]
  /** The user's tab that the task is to work in. */
  tabId?: string
  /** The user's tabs that the task only asks about. */
  about: TabChoice[]
  /** The text goes to the selected task, and starts no new one. */
  continues: boolean
  limitEdits: LimitEdits
  /** What a model on this computer has read from a text. */
  readByModel?: { text: string; limits: ModelLimit[] }
}

const UNEDITED: LimitEdits = { added: [], removed: [] }

/** What is in the composer. Its text survives a restart in localStorage, less any password in it. */
export const useDraft = create(
  persist((): Draft => ({ text: '', files: [], about: [], continues: false, limitEdits: UNEDITED }), {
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

/** A task either works in a tab or asks about tabs. A later choice in a tab replaces the earlier one. */
export function askAbout(...added: TabChoice[]): void {
  const kept = useDraft.getState().about.filter(({ tabId }) => !added.some((choice) => choice.tabId === tabId))
  useDraft.setState({ about: [...kept, ...added].slice(-MOST_ASKED_TABS), tabId: undefined, continues: false })
  focusField('composer')
}

export function stopAskingAbout(tabId: string): void {
  useDraft.setState(({ about }) => ({ about: about.filter((choice) => choice.tabId !== tabId) }))
}

export function editInComposer(text: string, files?: SavedFile[], about: TabChoice[] = []): void {
  useDraft.setState({ text, about, continues: false, limitEdits: UNEDITED, ...(files && { files }) })
  focusField('composer')
}
