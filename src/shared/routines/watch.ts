import { clip } from '../text/strings.ts'

export const LIMIT_TESTS = ['is below', 'is above', 'contains', 'does not contain'] as const

/** When the user is told about what a routine reads last. */
export type Watch = { when: 'changes' | 'gains a row' } | { when: (typeof LIMIT_TESTS)[number]; value: string }

/** A value that a watch has found, which held from `since` until it was last checked. */
export interface Sighting {
  /** For a list, how many rows it has. */
  value: string
  isList?: boolean
  since: number
  checkedAt: number
  /** The first of the rows that came and went since the sighting before. */
  added?: string[]
  removed?: string[]
  /** The user was told of it. */
  isNews?: boolean
  /** Why the value may not be what the user takes it for. */
  doubt?: string
}

/** What the user has pointed at. */
export interface WatchDraft {
  name: string
  steps: string
  profileId: string
  shows: string
  isList: boolean
}

/** Such as "$19.00, was $24.00". */
export function describeChange({ value, added = [], removed = [] }: Sighting, before: Sighting | undefined): string {
  const rows = [added.length > 0 && `New: ${added.join('; ')}`, removed.length > 0 && `Gone: ${removed.join('; ')}`]
  const was = before && before.value !== value ? `, was ${clip(before.value, 80)}` : ''
  return [clip(value, 80) + was, ...rows].filter(Boolean).join('. ')
}
