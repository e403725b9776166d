import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { secretsIn, withoutSecrets } from '../../shared/secrets.ts'
import { focusField } from './focus.ts'

/** The composer's text. It survives a restart in localStorage, less any password in it. */
export const useDraft = create(
  persist(() => ({ text: '' }), {
    name: 'errand.draft',
    partialize: ({ text }) => ({ text: withoutSecrets(text, secretsIn(text)) }),
  }),
)

export function setDraft(text: string): void {
  useDraft.setState({ text })
}

export function editInComposer(text: string): void {
  setDraft(text)
  focusField('composer')
}
