import { useEffect } from 'react'
import { isSameLimit, type Limit, type LimitEdits, type ModelLimit } from '../../../shared/tasks/limit.ts'
import { useAsked } from '../../commands/queries.ts'
import { useDraft, type Draft } from '../../state/draft.ts'
import type { LimitEditor } from '../LimitChips.tsx'

/** A model takes seconds, so it waits for more than a pause between two words. */
const MODEL_PAUSE_MS = 1200
const NONE: Limit[] = []

function edit(added: Limit[], removed: Limit[]): void {
  const without = (limits: Limit[], others: Limit[]): Limit[] =>
    limits.filter((limit) => !others.some((other) => isSameLimit(limit, other)))
  useDraft.setState(({ limitEdits: before }) => ({
    limitEdits: {
      added: [...without(before.added, [...removed, ...added]), ...added],
      removed: without([...before.removed, ...removed], added),
    },
  }))
}

export const DRAFT_EDITOR: LimitEditor = {
  add: async (text, replaced) => edit(await window.errand.call('parseLimit', { text }), replaced ? [replaced] : []),
  remove: (limit) => edit([], [limit]),
}

/** The user's edits, and what a model has read from this very text. */
export function limitsOfDraft({ text, limitEdits, readByModel }: Draft): {
  limitEdits: LimitEdits
  modelLimits: ModelLimit[]
} {
  return { limitEdits, modelLimits: readByModel?.text === text ? readByModel.limits : NONE }
}

/** The limits that the draft would run with. With no `text`, there are none. */
export function useDraftLimits(text: string | undefined): Limit[] {
  const draft = useDraft()
  useEffect(() => {
    if (text === undefined) return undefined
    const read = async (): Promise<void> => {
      const limits = await window.errand.call('readDraftLimits', { text }).catch(() => NONE)
      if (useDraft.getState().text === text) useDraft.setState({ readByModel: { text, limits } })
    }
    const timer = setTimeout(() => void read(), MODEL_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [text])
  return useAsked('previewLimits', text === undefined ? undefined : { text, ...limitsOfDraft(draft) }) ?? NONE
}
