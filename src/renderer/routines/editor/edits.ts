import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { Definition } from '../../../shared/routines/routine.ts'
import { withoutSecrets } from '../../../shared/secrets/stated.ts'

export const NEW_ROUTINE = 'new'

/** Unsaved edits, by routine id. They survive a restart in localStorage, less any password in them. */
export const useEdits = create(
  persist((): Record<string, Partial<Definition> | undefined> => ({}), {
    name: 'errand.routine-edits',
    storage: createJSONStorage(() => localStorage, {
      replacer: (_, value) => (typeof value === 'string' ? withoutSecrets(value) : value),
    }),
  }),
)
