import { rowsOf } from './find-list.ts'
import { isCell } from '../structure.ts'
import { shadowOf } from '../../dom/tree.ts'

/** A row, with each of its cells under the name of its column. */
export interface NamedCells {
  row: Element
  cells: [name: string, cell: Element][]
}

const HEADER_CELL = 'th,[role=columnheader]'

function ownCells(row: Element): Element[] {
  const cells = row instanceof HTMLTableRowElement ? row.cells : row.querySelectorAll('[role]')
  return [...cells].filter((cell) => isCell(cell) && cell.closest('tr,[role=row]') === row && cell.checkVisibility())
}

/** Lays cells out by column, one row after another, as spans place them. */
class Grid {
  private readonly fromAbove: { cell: Element; rowsLeft: number }[] = []

  /** A heading covers every column that it spans; other cells are given in their first. The result has holes. */
  place(cells: Element[]): Element[] {
    const placed: Element[] = []
    const taken: boolean[] = []
    this.fromAbove.forEach((span, column) => {
      if (span.rowsLeft-- > 0) [placed[column], taken[column]] = [span.cell, true]
    })
    let column = 0
    for (const cell of cells) {
      while (taken[column]) column++
      if (cell.ariaColIndex) column = Math.min(Math.max(Number(cell.ariaColIndex) - 1, 0), 5000) || 0
      const { colSpan = 1, rowSpan = 1 } = cell as Partial<HTMLTableCellElement>
      for (let step = 0; step < colSpan; step++, column++) {
        if (step === 0 || cell.matches(HEADER_CELL)) placed[column] = cell
        if (rowSpan > 1) this.fromAbove[column] = { cell, rowsLeft: rowSpan - 1 }
      }
    }
    return placed
  }
}

/** Names each column by its lowest heading, with the headings above it where that alone would be ambiguous. */
function columnNamer(headings: string[][]): (column: number) => string {
  const distinct = (names: string[]): boolean[] => names.map((name) => names.indexOf(name) === names.lastIndexOf(name))
  const lowest = Array.from(headings, (texts) => texts?.at(-1) ?? '')
  const whole = distinct(lowest).map((isDistinct, column) =>
    isDistinct ? lowest[column]! : (headings[column] ?? []).join(' '),
  )
  const names = whole.map((name, column) => (name && whole.indexOf(name) < column ? `${name} ${column + 1}` : name))
  return (column) => names[column] || `Column ${column + 1}`
}

export function tableCells(table: Element, textOf: (cell: Element) => string, mostRows: number): NamedCells[] {
  const grid = new Grid()
  const headings: string[][] = []
  const body: { row: Element; placed: Element[] }[] = []
  for (const row of rowsOf(table)) {
    if (body.length >= mostRows) break
    const cells = ownCells(row)
    const placed = grid.place(cells)
    const isHeader = row.closest('thead') !== null || cells.every((cell) => cell.matches(HEADER_CELL))
    if (!isHeader) body.push({ row, placed })
    else if (body.length === 0) {
      placed.forEach((cell, column) => {
        const text = textOf(cell)
        if (text && !headings[column]?.includes(text)) (headings[column] ??= []).push(text)
      })
    }
  }
  const nameOf = columnNamer(headings)
  return body.map(({ row, placed }) => ({
    row,
    cells: placed.flatMap((cell, column): NamedCells['cells'] => [[nameOf(column), cell]]),
  }))
}

function isPiece(element: Element): boolean {
  const hasOwnText = [...element.childNodes].some((node) => node instanceof Text && /[\p{L}\p{N}]/u.test(node.data))
  return hasOwnText || element.matches('h1,h2,h3,h4,h5,h6,a[href]:not(:has(div,p,h2,h3,h4))')
}

/** An item's separate pieces of text, named after their classes so that they line up across items. */
export function itemCells(row: Element): NamedCells {
  const cells: NamedCells['cells'] = []
  const counts = new Map<string, number>()
  const collect = (element: Element): void => {
    if (element !== row && element.matches('button,[role=button],input,script,style')) return
    if (!isPiece(element)) return [...(shadowOf(element)?.children ?? []), ...element.children].forEach(collect)
    const kind = element.matches('h1,h2,h3,h4,h5,h6') ? 'title' : element.localName === 'a' ? 'link' : 'text'
    const className = element === row ? '' : (element.classList[0] ?? '')
    const base = /^[a-z]{3,}([_-]+[a-z]+)*$/i.test(className) ? className : kind
    const count = (counts.get(base) ?? 0) + 1
    counts.set(base, count)
    cells.push([count > 1 ? `${base} ${count}` : base, element])
  }
  collect(row)
  return { row, cells }
}
