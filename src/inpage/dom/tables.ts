// What a table's rows, cells and column headers are, for HTML tables and ARIA grids alike.
import { squash } from '../../shared/text/strings.ts'

export const TABLES = 'table,[role=table],[role=grid],[role=treegrid]'
export const TABLE_ROWS = 'tr,[role=row]'
const HEADER_CELLS = 'th,[role=columnheader]'
const CELL_ROLES = new Set(['cell', 'gridcell', 'columnheader', 'rowheader'])
const MOST_COLUMNS = 5000

/** A row, with each of its cells under the name of its column. */
export interface NamedCells {
  row: Element
  cells: [name: string, cell: Element][]
}

interface PlacedRow {
  row: Element
  /** Its cells, by column. */
  placed: Element[]
}

type TextReader = (cell: Element) => string

/** A caller that already has the tag and role passes them, since asking the DOM again is slow. */
export function isTableRow(element: Element, tag = element.localName, role = element.role): boolean {
  return tag === 'tr' || role === 'row'
}

export function isCell(element: Element): boolean {
  return element instanceof HTMLTableCellElement || CELL_ROLES.has(element.role ?? '')
}

export function isDrawn(element: Element): boolean {
  return element.checkVisibility() || getComputedStyle(element).display === 'contents'
}

/** The table's visible rows, without those of the tables inside it. */
export function* rowsOf(table: Element): Generator<Element, undefined> {
  const rows = table instanceof HTMLTableElement ? table.rows : table.querySelectorAll(TABLE_ROWS)
  for (const row of rows) if (row.closest(TABLES) === table && isDrawn(row)) yield row
}

function cellsOf(row: Element): Element[] {
  const cells = row instanceof HTMLTableRowElement ? row.cells : row.querySelectorAll('[role]')
  return [...cells].filter((cell) => isCell(cell) && cell.closest(TABLE_ROWS) === row && cell.checkVisibility())
}

function isHeaderRow(row: Element, cells: Element[]): boolean {
  return row.closest('thead') !== null || cells.every((cell) => cell.matches(HEADER_CELLS))
}

/** Lays a table's cells out by column, one row after another, as their spans place them. */
class Grid {
  /** The texts of the header cells above each column, from the top. */
  readonly headers: string[][] = []
  private readonly fromAbove: { cell: Element; rowsLeft: number }[] = []

  /** A header covers every column that it spans, and any other cell only its first. The result has holes. */
  place(cells: Element[]): Element[] {
    const placed: Element[] = []
    const taken: boolean[] = []
    this.fromAbove.forEach((span, column) => {
      if (span.rowsLeft-- > 0) [placed[column], taken[column]] = [span.cell, true]
    })
    let column = 0
    for (const cell of cells) {
      while (taken[column]) column++
      if (cell.ariaColIndex) column = Math.min(Math.max(Number(cell.ariaColIndex) - 1, 0), MOST_COLUMNS) || 0
      const { colSpan = 1, rowSpan = 1 } = cell as Partial<HTMLTableCellElement>
      for (let step = 0; step < colSpan; step++, column++) {
        if (step === 0 || cell.matches(HEADER_CELLS)) placed[column] = cell
        if (rowSpan > 1) this.fromAbove[column] = { cell, rowsLeft: rowSpan - 1 }
      }
    }
    return placed
  }

  /** Yields the rows of data. The header rows above the first of them go into `headers`. */
  *dataRows(table: Element, textOf: TextReader): Generator<PlacedRow> {
    let isAboveData = true
    for (const row of rowsOf(table)) {
      const cells = cellsOf(row)
      const placed = this.place(cells)
      if (!isHeaderRow(row, cells)) {
        isAboveData = false
        yield { row, placed }
      } else if (isAboveData) {
        placed.forEach((cell, column) => {
          const text = textOf(cell)
          if (text && !this.headers[column]?.includes(text)) (this.headers[column] ??= []).push(text)
        })
      }
    }
  }
}

/** Names each column by its lowest header, with the headers above it where that alone would be ambiguous. */
function columnNames(headers: string[][]): string[] {
  const lowest = Array.from(headers, (texts) => texts?.at(-1) ?? '')
  const whole = lowest.map((name, column) =>
    lowest.indexOf(name) === lowest.lastIndexOf(name) ? name : (headers[column] ?? []).join(' '),
  )
  return whole.map((name, column) => (name && whole.indexOf(name) < column ? `${name} ${column + 1}` : name))
}

export function readTable(table: Element, textOf: TextReader, mostRows: number): NamedCells[] {
  const grid = new Grid()
  const rows: PlacedRow[] = []
  for (const row of grid.dataRows(table, textOf)) if (rows.push(row) >= mostRows) break
  const names = columnNames(grid.headers)
  return rows.map(({ row, placed }) => ({
    row,
    cells: placed.flatMap((cell, column): NamedCells['cells'] => [[names[column] || `Column ${column + 1}`, cell]]),
  }))
}

/** The texts of the header cells above each column. It reads no further than the first row of data. */
function headersOf(table: Element | null): string[][] {
  const grid = new Grid()
  if (table) grid.dataRows(table, ({ textContent }) => squash(textContent)).next()
  return grid.headers
}

/** The words at the top of a table: its headers, or else a first row that has a header among its cells. */
export function headerText(table: Element): string {
  const headers = headersOf(table).flat()
  const first = headers.length === 0 ? rowsOf(table).next().value : undefined
  return first?.querySelector(HEADER_CELLS) ? squash((first as HTMLElement).innerText) : [...new Set(headers)].join(' ')
}

/** The lowest header above a cell. */
export function headerAbove(cell: Element): string | undefined {
  const row = cell.closest(TABLE_ROWS)
  if (!row || row.closest('thead')) return undefined
  return headersOf(row.closest(TABLES))[new Grid().place(cellsOf(row)).indexOf(cell)]?.at(-1)
}

/** How many rows of data a grid says that it has, drawn or not. */
export function statedRowCount(table: Element): number {
  return Number(table.ariaRowCount) - table.querySelectorAll('[role=row]:has([role=columnheader]),thead tr').length
}
