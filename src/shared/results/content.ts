// Reads a result's page content as plain text and tables, with none of Errand's own words or marks.
import { squash } from '../text/strings.ts'
import { printable } from './inert.ts'
import type { Lines, ResultItem } from './items.ts'
import {
  cellsOf,
  CLOSING,
  isControl,
  rowLine,
  textIn,
  withoutMarks,
  type ShownControl,
  type ShownLine,
} from './lines.ts'

/** A line as a person reads it on the page. */
export interface ContentLine {
  text: string
  /** Set for a row of a table. */
  cells?: string[]
  isHeading: boolean
  isMenu: boolean
  /** It holds nothing but links, buttons and fields. */
  isControls: boolean
  source: ShownLine
  /** The texts that are struck out, by cell. */
  struck: string[][]
}

export interface Table {
  columns: string[]
  rows: string[][]
}

/** Gives the words that stand for a control in its line. */
export type ControlWriter = (control: ShownControl, line: ShownLine, style: Lines['style']) => string

function isControls({ kind, parts }: ShownLine): boolean {
  return kind !== 'row' && parts.every((part) => typeof part !== 'string' || !part.trim())
}

const labelAndValue: ControlWriter = ({ role, name, shows, value, states }, line, style) => {
  const isArticle = style === 'markdown'
  const label = isArticle ? (shows ?? name) : name
  // "Add to cart" beside a price is no part of what the line says, and nor is a heading's link to itself.
  const isAside = isArticle
    ? role === 'scrollable' || (role === 'link' && /^[¶#§]$/.test(label))
    : role === 'button' && line.kind !== 'row' && !isControls(line)
  if (isAside) return ''
  return isArticle && states?.includes('checked') ? `[x] ${label}` : [label, value].filter(Boolean).join(': ')
}

function struckIn(line: ShownLine): string[][] {
  return cellsOf(line).map((parts) =>
    parts
      .flatMap((part) => (isControl(part) ? (part.marked ?? []) : part))
      .flatMap((part) => (typeof part !== 'string' && part.mark === 'struck' ? part.text : [])),
  )
}

function readLine(line: ShownLine, write: (control: ShownControl, line: ShownLine) => string): ContentLine {
  const source = withoutMarks(line)
  const texts = cellsOf(source).map((parts) => {
    const pieces = parts.map((part) => printable(isControl(part) ? write(part, source) : textIn(part)))
    return squash(pieces.map((piece) => (CLOSING.test(piece) ? piece : ` ${piece}`)).join(''))
  })
  return {
    text: (source.number ? `${source.number}. ` : '') + texts.filter(Boolean).join(' | '),
    cells: source.kind === 'row' ? texts : undefined,
    isHeading: Boolean(source.heading),
    isMenu: source.kind === 'nav',
    isControls: isControls(source),
    source,
    struck: struckIn(line),
  }
}

/** The lines of the page that a result shows. A line with no words is left out. */
export function contentOf(items: ResultItem[], write = labelAndValue): ContentLine[] {
  return items.flatMap((item) => {
    if (item.kind === 'batched') return contentOf(item.result.items, write)
    if (item.kind !== 'lines') return []
    const lines = item.style === 'json' ? [rowLine(item.columns!), ...item.lines] : item.lines
    return lines
      .filter(({ marker }) => !marker)
      .map((line) => readLine(line, (control, plain) => write(control, plain, item.style)))
      .filter(({ text }) => text)
  })
}

/** The rows of each table, its header first. */
export function rowGroupsIn<Line extends { cells?: unknown[]; source: ShownLine }>(lines: Line[]): Line[][] {
  const groups: Line[][] = []
  const widths = lines.map(({ cells }) => cells?.length)
  for (const [index, width] of widths.entries()) {
    if (width === undefined) continue
    // One row of another width, such as a total or a record's details, belongs to its table. Two start a new one.
    const isAnother = width > 1 && width !== groups.at(-1)?.[0]!.cells!.length && width === widths[index + 1]
    if (widths[index - 1] === undefined || isAnother || lines[index]!.source.startsTable) groups.push([])
    groups.at(-1)!.push(lines[index]!)
  }
  return groups
}

export function tablesIn(lines: ContentLine[]): Table[] {
  return rowGroupsIn(lines).map(([header, ...rows]) => ({
    columns: header!.cells!,
    rows: rows.map(({ cells }) => cells!),
  }))
}
