import type { RecordRow } from '../../../inpage/read/tables/records.ts'
import type { Table } from '../../../shared/results/content.ts'
import { MOST_ROWS, type ListPage } from './list-reader.ts'
import { isBlank, textOfRow } from './page-rows.ts'

/** Names each column by its lowest header, with the headers above it where that alone would be ambiguous. */
function columnNames(keys: string[], headers: ListPage['headers']): string[] {
  const lowest = keys.map((key) => headers[key]?.at(-1) ?? '')
  const whole = lowest.map((name, at) =>
    lowest.indexOf(name) === lowest.lastIndexOf(name) ? name : (headers[keys[at]!] ?? []).join(' '),
  )
  return keys.map((key, at) => {
    if (!/^\d+$/.test(key)) return key
    const name = whole[at]!
    return name && whole.indexOf(name) === at ? name : `${name || 'Column'} ${Number(key) + 1}`
  })
}

/** A footer that is the same on every page is about the whole list. One page's own total would mislead. */
function footersOf(pages: ListPage[]): RecordRow[] {
  const [first = [], ...others] = pages.map(({ rows }) => rows.filter(({ kind }) => kind === 'footer'))
  const { headers } = pages[0]!
  const repeatsHeader = ({ cells }: RecordRow): boolean =>
    Object.entries(cells).every(([key, text]) => !text || headers[key]?.includes(text))
  const isEverywhere = (row: RecordRow): boolean =>
    others.every((rows) => rows.some((other) => textOfRow(other) === textOfRow(row)))
  return first.filter((row) => !repeatsHeader(row) && isEverywhere(row))
}

interface ListColumn {
  name: string
  of: (row: RecordRow) => string | undefined
}

/** The columns that the rows use. A column of links is followed by their addresses. */
export function columnsOf(rows: RecordRow[], headers: ListPage['headers']): ListColumn[] {
  const [used, linked] = [new Map<string, true>(), new Set<string>()]
  for (const { cells, links } of rows) {
    // A column with neither a name nor a value, such as one of boxes to tick, is left out.
    for (const key in cells) if (cells[key] || links[key] || headers[key]?.length) used.set(key, true)
    for (const key in links) linked.add(key)
  }
  // An object puts the keys that are indexes in order, and leaves names as they came.
  const keys = Object.keys(Object.fromEntries(used))
  const columns = columnNames(keys, headers).flatMap((name, at) => {
    const key = keys[at]!
    const text = { name, of: ({ cells }: RecordRow) => cells[key] }
    return linked.has(key) ? [text, { name: `${name} URL`, of: ({ links }: RecordRow) => links[key] }] : [text]
  })
  if (linked.has('')) columns.push({ name: 'URL', of: ({ links }) => links[''] })
  return columns
}

/** The rows of the pages under the names of their columns. `asides` are the positions of those that are no records. */
export function tableOf(pages: ListPage[]): Table & { asides: number[] } {
  const body = pages.flatMap(({ rows }) => rows.filter(({ kind }) => kind !== 'footer'))
  const rows = [...body, ...footersOf(pages)].filter((row) => !isBlank(row)).slice(0, MOST_ROWS)
  const columns = columnsOf(rows, Object.assign({}, ...pages.map((page) => page.headers)) as ListPage['headers'])
  return {
    columns: columns.map(({ name }) => name),
    rows: rows.map((row) => columns.map(({ of }) => of(row) ?? '')),
    asides: rows.flatMap(({ kind }, at) => (kind ? at : [])),
  }
}
