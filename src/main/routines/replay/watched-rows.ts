import type { Table } from '../../../shared/results/content.ts'
import { squash } from '../../../shared/text/strings.ts'
import type { TableReading } from '../language/instruction.ts'
import { isAddressColumn } from '../pick/list-reading.ts'
import { countsOff } from './row-keys.ts'

const AGES = /\b(?:about )?(?:\d+|an?|a few) ?\p{L}+ ago\b|\bjust now\b/giu

/** What a watch compares: one cell, or the rows without what changes by itself, such as their ages and ranks. */
export function watchedIn({ columns, rows }: Table, { where }: TableReading): string | string[] {
  if (where && columns.length === 1 && rows.length < 2) return rows[0]?.[0] ?? 'Not listed'
  const isRank = (at: number): boolean => at === 0 && columns.length > 1 && countsOff(rows.map(([first = '']) => first))
  const lasting = [...columns.keys()].filter((at) => !isAddressColumn(columns[at]!, columns) && !isRank(at))
  return rows.map((row) =>
    lasting
      .map((at) => squash((row[at] ?? '').replace(AGES, '')))
      .filter(Boolean)
      .join(' · '),
  )
}
