// A list has no header, so its columns are named after the page's classes, which often say only how a text looks.
import type { Table } from '../../../shared/results/content.ts'

const MADE_UP = /^[a-z][a-z_-]*( \d+)?( URL)?$/
const LOOK = /^(text|font|muted|small|bold|light|dim|subtle|secondary|primary|gr[ae]y|col|flex)([_-][a-z_-]+)?( \d+)?$/

/** The columns of a list whose names say nothing of what they hold. */
export function namelessColumns(columns: string[]): string[] {
  const isList = columns.every((name) => MADE_UP.test(name)) && columns.some((name) => /^(title|link)$/.test(name))
  return isList ? columns.filter((name) => LOOK.test(name)) : []
}

/** The table as a person is shown it. `all` are the columns that it was picked from. */
export function withHeadings({ columns, rows }: Table, all: string[]): Table {
  const nameless = namelessColumns(all)
  const counts = new Map<string, number>()
  const headingOf = (name: string, at: number): string => {
    if (!nameless.includes(name)) return name
    const heading = rows.every((row) => /^[^\p{L}]*\p{Sc}[^\p{L}]*$/u.test(row[at] ?? '')) ? 'amount' : 'details'
    const count = (counts.get(heading) ?? Number(all.includes(heading))) + 1
    counts.set(heading, count)
    return count > 1 ? `${heading} ${count}` : heading
  }
  return { columns: columns.map(headingOf), rows }
}
