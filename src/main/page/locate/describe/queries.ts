import type { ElementQuery } from '../../../../shared/page/element-query.ts'

/** What can be said about one element. Each list has its best entry first. */
export interface Naming {
  /** Queries that say what the element is, but not where. */
  heads: ElementQuery[]
  rows: string[]
  /** The headings and landmarks that it is under. */
  places: string[]
  /** `row` ties the element to its record even while it has no namesake, since the list may change. */
  prefers: 'row' | 'row_if_needed' | 'place_if_needed'
}

/** The queries that may single an element out, in the order in which to try them. */
export function queriesFor({ heads, rows, places, prefers }: Naming): ElementQuery[] {
  const inRow = rows.flatMap((row) => heads.map((head) => ({ ...head, row })))
  const inPlace = places.flatMap((under) => heads.map((head) => ({ ...head, under })))
  const both = inRow.slice(0, 2).flatMap((each) => places.slice(0, 1).map((under) => ({ ...each, under })))
  if (prefers === 'row') return [...inRow, ...both, ...heads, ...inPlace]
  return [...heads, ...(prefers === 'row_if_needed' ? [...inRow, ...inPlace] : [...inPlace, ...inRow]), ...both]
}
