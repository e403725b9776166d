// What a table's rows, cells and column headers are, for HTML tables and ARIA grids alike.
import { squash } from '../../shared/text/strings.ts'

// A grid may draw its rows, and copies of its pinned ones, in several tables that it marks as presentation.
export const TABLES = 'table:not([role=presentation]:has(>*>[role=row])),[role=table],[role=grid],[role=treegrid]'
export const TABLE_ROWS = 'tr,[role=row]'
const HEADER_CELLS = 'th,[role=columnheader]'
const CELL_ROLES = new Set(['cell', 'gridcell', 'columnheader', 'rowheader'])
const MOST_COLUMNS = 5000
const WIDEST_SPAN = 200

export interface PlacedRow {
  row: Element
  /** Its cells, by column. A cell is under each column and in each row that it spans. There may be holes. */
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
  for (const row of rows) if (row.closest(TABLES) === table && row.ariaHidden !== 'true' && isDrawn(row)) yield row
}

export function cellsOf(row: Element): Element[] {
  const cells = row instanceof HTMLTableRowElement ? row.cells : row.querySelectorAll('[role]')
  return [...cells].filter((cell) => isCell(cell) && cell.closest(TABLE_ROWS) === row && cell.checkVisibility())
}

function isHeaderRow(row: Element, cells: Element[]): boolean {
  const [corner, ...others] = cells
  const isHeader = (cell: Element): boolean => cell.matches(HEADER_CELLS)
  const hasBlankCorner = (): boolean => others.length > 1 && !corner!.textContent.trim()
  return row.closest('thead') !== null || !corner || (others.every(isHeader) && (isHeader(corner) || hasBlankCorner()))
}

/** Whether a row heads another table than that of the row before. A body may be in a table apart from its header. */
export function headsAnotherTable(row: Element, before: Element): boolean {
  if (row.parentElement === before.parentElement || row.closest(TABLES) === before.closest(TABLES)) return false
  return isHeaderRow(row, cellsOf(row))
}

/** A grid's row of filter fields has plain cells, but stands with the header and apart from the data. */
function isFilterRow(row: Element, header: Element | undefined): boolean {
  if (!row.ariaRowIndex || row.parentElement !== header?.parentElement) return false
  const isLast = !row.nextElementSibling?.matches(TABLE_ROWS)
  return isLast && row.querySelector('input') !== null && !(row as HTMLElement).innerText.trim()
}

function spanOf(own: number | undefined, stated: string | null): number {
  // A span of 0 reaches to the end of its group of rows.
  const span = stated === null ? (own ?? 1) : Number(stated)
  return span === 0 ? Infinity : Math.max(span, 1) || 1
}

/** Lays a table's cells out by column, one row after another, as their spans and indexes place them. */
export class Grid {
  /** The header rows above the data. */
  readonly headerRows: PlacedRow[] = []
  private fromAbove: { cell: Element; rowsLeft: number }[] = []
  private group?: Element | null

  place(row: Element, cells = cellsOf(row)): Element[] {
    if (row instanceof HTMLTableRowElement && row.parentElement !== this.group)
      [this.group, this.fromAbove] = [row.parentElement, []]
    const placed: Element[] = []
    this.fromAbove.forEach((span, column) => {
      if (span.rowsLeft-- > 0) placed[column] = span.cell
    })
    let column = 0
    for (const cell of cells) {
      while (placed[column]) column++
      if (cell.ariaColIndex) column = Math.min(Math.max(Number(cell.ariaColIndex) - 1, 0), MOST_COLUMNS) || 0
      const { colSpan, rowSpan } = cell as Partial<HTMLTableCellElement>
      const end = column + Math.min(spanOf(colSpan, cell.ariaColSpan), WIDEST_SPAN)
      const rowsLeft = spanOf(rowSpan, cell.ariaRowSpan) - 1
      for (; column < end; column++) {
        placed[column] = cell
        if (rowsLeft > 0) this.fromAbove[column] = { cell, rowsLeft }
      }
    }
    return placed
  }

  /** Yields the rows of data. The header rows above the first of them go into `headerRows`. */
  *dataRows(table: Element): Generator<PlacedRow, undefined> {
    let firstData: Element | undefined
    for (const row of rowsOf(table)) {
      const cells = cellsOf(row)
      const placed = this.place(row, cells)
      if (isHeaderRow(row, cells)) {
        // A header that stays in view may come after the rows in the document.
        const isLateHeader = (): boolean =>
          row.ariaRowIndex
            ? Number(row.ariaRowIndex) < Number(firstData!.ariaRowIndex)
            : this.headerRows.length === 0 && cells[0]!.role === 'columnheader'
        if (cells.length > 0 && (!firstData || isLateHeader())) this.headerRows.push({ row, placed })
      } else if (!firstData && isFilterRow(row, this.headerRows.at(-1)?.row)) this.headerRows.push({ row, placed: [] })
      else {
        firstData ??= row
        yield { row, placed }
      }
    }
  }
}

/** The texts of the header cells above each column, from the top. */
export function headerTexts(rows: PlacedRow[], textOf: TextReader): string[][] {
  const headers: string[][] = []
  // A grid may draw one row several times, for its pinned columns.
  const taken = new Set<string>()
  for (const [position, { row, placed }] of rows.entries()) {
    placed.forEach((cell, column) => {
      const [text, texts] = [textOf(cell), (headers[column] ??= [])]
      const slot = `${row.ariaRowIndex ?? position},${column}`
      if (text && !texts.includes(text) && !taken.has(slot) && taken.add(slot)) texts.push(text)
    })
  }
  return headers
}

/** It reads no further than the first row of data. */
function headersOf(table: Element | null): string[][] {
  const grid = new Grid()
  if (table) grid.dataRows(table).next()
  return headerTexts(grid.headerRows, ({ textContent }) => squash(textContent))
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
  return headersOf(row.closest(TABLES))[new Grid().place(row).indexOf(cell)]?.at(-1)
}
