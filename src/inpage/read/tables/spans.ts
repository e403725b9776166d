import { Grid, rowsOf, TABLE_ROWS, TABLES } from '../../dom/tables.ts'

const ROW_SPANS = '[rowspan]:not([rowspan="1"]),[aria-rowspan]:not([aria-rowspan="1"])'
const COLUMN_SPANS = '[colspan]:not([colspan="1"]),[aria-colspan]:not([aria-colspan="1"])'
const MOST_FILLERS = 30
const LONGEST_REPEATED = 40

interface TableLayout {
  grid: Grid
  /** The rows that have not been placed yet, if cells span rows and so all must be placed in turn. */
  rows?: Iterator<Element, undefined>
  placed: Map<Element, Element[]>
}

/** Tells a walk which columns of a row are taken by spans, so that each value stays under its own header. */
export class Spans {
  private readonly layouts = new Map<Element, TableLayout | undefined>()
  private readonly texts = new Map<Element, string>()
  private parent?: Element | null
  /** The cells of the row being read, by column, if its table has spans. */
  private placed?: Element[]
  private row?: Element | null

  /** The texts of the columns before a row's first own cell, which cells of the rows above take. */
  before(cell: Element): string[] | undefined {
    if (cell.parentElement !== this.parent) this.enterRow(cell)
    const start = this.placed?.indexOf(cell) ?? 0
    if (start <= 0) return undefined
    const taken = this.placed!.slice(0, start)
    return taken.every((other) => !this.row!.contains(other)) ? this.fillers(0, start) : undefined
  }

  /** The texts of the columns between a cell and the row's next own one. `textOf` gives what the cell showed. */
  after(cell: Element, textOf: () => string): string[] | undefined {
    if (cell.parentElement !== this.parent) this.enterRow(cell)
    const start = (this.placed?.indexOf(cell) ?? -1) + 1
    if (start === 0) return undefined
    if (cell.matches(ROW_SPANS)) this.texts.set(cell, textOf())
    const next = this.placed!.findIndex(
      (other, at) => at >= start && other !== cell && this.row!.contains(other ?? null),
    )
    return this.fillers(start, next < 0 ? this.placed!.length : next)
  }

  /** A short label is repeated in each row that it spans. A number is not, or it would be added up twice. */
  private fillers(start: number, end: number): string[] {
    const placed = this.placed!
    return placed.slice(start, Math.min(end, start + MOST_FILLERS)).flatMap((cell, step) => {
      const text = cell === placed[start + step - 1] ? '' : (this.texts.get(cell) ?? '')
      return text.length <= LONGEST_REPEATED && /\p{L}/u.test(text) && !this.row!.closest('thead') ? text : ''
    })
  }

  private enterRow(cell: Element): void {
    this.parent = cell.parentElement
    this.row = cell.closest(TABLE_ROWS)
    const table = this.row?.closest(TABLES)
    if (table && !this.layouts.has(table)) this.layouts.set(table, layoutOf(table))
    const layout = table ? this.layouts.get(table) : undefined
    this.placed = layout && place(layout, this.row!)
  }
}

function layoutOf(table: Element): TableLayout | undefined {
  const rows = table.querySelector(ROW_SPANS) ? rowsOf(table) : undefined
  return rows || table.querySelector(COLUMN_SPANS) ? { grid: new Grid(), rows, placed: new Map() } : undefined
}

function place({ grid, rows, placed }: TableLayout, row: Element): Element[] | undefined {
  if (!rows) return row.querySelector(COLUMN_SPANS) ? grid.place(row) : undefined
  for (let next; !placed.has(row) && (next = rows.next().value);) placed.set(next, grid.place(next))
  return placed.get(row)
}
