import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { focusField } from './focus.ts'

/** The composer's text, kept in localStorage so that it survives a restart. */
export const useDraft = create(persist(() => ({ text: '' }), { name: 'errand.draft' }))

export function setDraft(text: string): void {
  useDraft.setState({ text })
}

export function editInComposer(text: string): void {
  setDraft(text)
  focusField('composer')
}
