import { isControl, markedText, shownText, textIn } from '../../../shared/results/lines.ts'
import { squash } from '../../../shared/text/strings.ts'
import { scrollElement, type Direction, type Scrolled } from '../../act/scrolling.ts'
import { elementOf, identify, Refused } from '../../dom/identity.ts'
import { Grid, headerTexts, TABLES, type PlacedRow } from '../../dom/tables.ts'
import { pagingOf, type Paging } from '../../find/find-pager.ts'
import { cssPath } from '../../find/locate.ts'
import type { Control, Line, Part } from '../../types.ts'
import { askAboutWork } from '../../watch/page-work.ts'
import { lineReader, type LineReader } from '../reading.ts'
import { statedStates } from '../row-states.ts'
import { noteRecords } from './drawn-records.ts'
import { headerBefore, itemCells, listAt, repeatedChildren, richestList } from './find-list.ts'
import { shownByHover } from './hover.ts'
import { scrollerAround, viewOf, type ListView } from './list-view.ts'

export interface RecordRow {
  /** A table's cells go by the index of their column, and a list's by a name. */
  cells: Record<string, string>
  links: Record<string, string>
  /** Its position in the whole list, if the page gives that. */
  index?: number
  /** In a virtual list, what tells it from an equal row. */
  place?: string
  /** Its extent in the content that scrolls. */
  top: number
  bottom: number
  /** A banner is one cell across the table, such as a group's title. Neither kind is a record. */
  kind?: 'footer' | 'banner'
}

export interface Records extends Pick<ListView, 'isVirtual' | 'showsEnd'> {
  /** The texts of the header cells above each column that is drawn, by its index. */
  headers: Record<string, string[]>
  headerRows: number
  rows: RecordRow[]
  /** The sizes that its ARIA attributes give. A row count includes the header rows. */
  stated: { rowCount?: number; setSize?: number; columns?: number }
  /** It draws only the columns that are in view. */
  hidesColumns: boolean
  /** Some of its rows have others folded away under them. */
  hasFolds: boolean
  /** The list is past a limit, and its end was not read. */
  truncated: boolean
  /** Finds the list again on the next page. */
  selector: string
}

interface DrawnRow {
  row: Element
  cells: [key: string, cell: Element | undefined][]
  box: DOMRect
  kind?: RecordRow['kind']
}

/** The list being read, which a pager or a scroll may replace with a new element. */
let source: { list: Element; rows: Element[]; shown?: number; view: ListView; sideScroller?: Element } | undefined
// Rows move when something above them grows, and must not then count as new.
const firstPlaces = new WeakMap<Element, { place: string; text: string; top: number }>()

function wordsOf(part: Part): string | null {
  if (!isControl(part)) return part && markedText(part)
  if (part.role === 'checkbox' || part.role === 'switch') return part.states?.includes('checked') ? 'yes' : ''
  return part.value ?? (labelShown(part) || shownText(part))
}

/** The text that a person sees in a control which has another name, such as "Edit Rye loaf", for screen readers. */
function labelShown({ id, shows, marked }: Control): string | undefined {
  const element = elementOf(id)
  if (shows || marked || !element.matches('[aria-label],[aria-labelledby],[title]')) return undefined
  return squash((element as HTMLElement).innerText)
}

/** A header's own words, without those of the buttons that sort or filter by it. */
function headingOf(lines: Line[]): string {
  const isPlain = (part: Part): boolean => !isControl(part) || !part.inForm
  const isWorded = (part: Part): boolean => !isControl(part) || (!part.inForm && labelShown(part) !== '')
  return textOf(lines, isWorded) || textOf(lines, isPlain)
}

function textOf(lines: Line[], keep: (part: Part) => boolean = () => true): string {
  const text = lines.flatMap(({ parts }) => parts.filter(keep).map(wordsOf)).join(' ')
  return (lines[0]?.indent ?? '') + squash(text)
}

function contentOf({ row, cells }: DrawnRow, read: LineReader): Pick<RecordRow, 'cells' | 'links'> {
  const content: Pick<RecordRow, 'cells' | 'links'> = { cells: {}, links: {} }
  for (const [key, cell] of cells) {
    const lines = cell ? read(cell) : []
    const links = lines.flatMap(({ parts }) => parts.filter(isControl).map(({ details }) => details?.href))
    const href = links.find((url) => url && !url.endsWith('#'))
    content.cells[key] = textOf(lines, (part) => cell !== row || isControl(part) || textIn(part) !== '')
    if (href) content.links[cell === row ? '' : key] = href
  }
  // In a column of its own, the state leaves the row's values as they are.
  const states = statedStates(row)
  if (states.length > 0) content.cells['Row state'] = states.join(', ')
  if (row instanceof HTMLAnchorElement && row.href) content.links[''] = row.href
  return content
}

function boxOf(row: Element): DOMRect {
  const box = row.getBoundingClientRect()
  // A row with `display: contents` has no box of its own.
  return box.height > 0 ? box : (row.firstElementChild?.getBoundingClientRect() ?? box)
}

function tableRow({ row, placed }: PlacedRow): DrawnRow {
  const isBanner = placed.length > 1 && placed[0] === placed.at(-1)
  return {
    row,
    // A cell's value is under the first of the columns that it spans.
    cells: placed.flatMap((cell, at): DrawnRow['cells'] => [[String(at), cell === placed[at - 1] ? undefined : cell]]),
    box: boxOf(row),
    kind: row.parentElement?.localName === 'tfoot' ? 'footer' : isBanner ? 'banner' : undefined,
  }
}

/** Some grids number the headers that they draw from 1, wherever they are scrolled. The cell below knows better. */
function aligned(header: PlacedRow, data: Element[] = []): PlacedRow {
  const edgesOf = (cell: Element): DOMRect => cell.getBoundingClientRect()
  const boxes = data.map(edgesOf)
  const placed: Element[] = []
  header.placed.forEach((cell, own) => {
    const { left, right } = edgesOf(cell)
    const isBelow = (box?: DOMRect): boolean => !!box && Math.abs(box.left - left) + Math.abs(box.right - right) < 4
    const column = isBelow(boxes[own]) ? own : boxes.findIndex(isBelow)
    if (column >= 0) placed[column] = cell
    else if (boxes[own]) placed[own] ??= cell
  })
  return { ...header, placed }
}

function drawnRows(list: Element, mostRows: number): { header: PlacedRow[]; rows: DrawnRow[] } {
  if (list.matches(TABLES)) {
    const grid = new Grid()
    const rows: PlacedRow[] = []
    for (const row of grid.dataRows(list)) if (rows.push(row) >= mostRows) break
    const isHeaded = grid.headerRows.some(({ row }) => boxOf(row).height > 2)
    const apart = isHeaded ? [] : headerBefore(list, rows[0]?.placed.length ?? 0)
    const first = rows.filter(({ row }) => row.ariaRowIndex && row.ariaRowIndex === rows[0]!.row.ariaRowIndex)
    const below = first.reduce<Element[]>((all, { placed }) => Object.assign(all, placed), [])
    const own = below.some((cell) => cell.ariaColIndex)
      ? grid.headerRows.map((row) => aligned(row, below))
      : grid.headerRows
    return { header: apart.length > 0 ? apart : own, rows: rows.map(tableRow) }
  }
  const items = repeatedChildren(list).slice(0, mostRows)
  const header = headerBefore(list, items[0]?.childElementCount ?? 0)
  const rows = items.map((row) =>
    header.length > 0 ? tableRow({ row, placed: [...row.children] }) : { row, cells: itemCells(row), box: boxOf(row) },
  )
  return { header, rows }
}

function placeOf({ row, box }: DrawnRow, { origin, scroller }: ListView): string {
  const [known, text, top] = [firstPlaces.get(row), row.textContent, Math.round(box.top - origin)]
  // An element that is used again for another record moves by about a screen.
  if (known?.text === text && Math.abs(known.top - top) < scroller.clientHeight / 2) return known.place
  const place = `${top},${row.matches('tr,[role=row]') ? 0 : Math.round(box.left)}`
  firstPlaces.set(row, { place, text, top })
  return place
}

function indexOf(row: Element, isVirtual: boolean): number | undefined {
  const index = row.ariaRowIndex ?? (isVirtual ? (row.ariaPosInSet ?? row.getAttribute('data-index')) : null)
  return /^\d+$/.test(index ?? '') && (row.ariaRowIndex || !row.ariaLevel) ? Number(index) : undefined
}

/** The box to scroll sideways, if the rows leave room in it for columns that are not drawn. */
function sideScrollerOf(rows: DrawnRow[], statedColumns = 0): Element | undefined {
  // A row may be split, with its pinned cells in an element of their own.
  const pieces = rows.filter(({ row }) => row === rows[0]!.row || (row.ariaRowIndex ?? 0) === rows[0]!.row.ariaRowIndex)
  const cells = new Map(pieces.flatMap((piece) => piece.cells))
  const indexed = [...cells.values()].filter((cell) => cell?.ariaColIndex) as Element[]
  if (indexed.length === 0 || cells.size === statedColumns) return undefined
  const scroller = indexed.map((cell) => scrollerAround(cell, true)).find(Boolean)
  const drawnWidth = indexed.reduce((sum, cell) => sum + cell.getBoundingClientRect().width, 0)
  return scroller && (cells.size < statedColumns || drawnWidth < scroller.scrollWidth - 50) ? scroller : undefined
}

function findList(id: number | null, selector: string | null): Element {
  if (id !== null && selector) return elementOf(id)
  const same = selector ? (source?.list.isConnected ? source.list : document.querySelector(selector)) : undefined
  const list = same ?? (id === null ? richestList(document.body) : listAt(elementOf(id)))
  if (!list) throw new Refused('unsuitable', 'holds no table or list.', 'Use read for text.')
  return list
}

function size(attribute: string | null | undefined): number | undefined {
  return Number(attribute) > 0 ? Number(attribute) : undefined
}

/**
 * The rows that a list has drawn, from the top. `selector` is that of an earlier reading of the same list, and
 * `id` is then the list itself.
 */
export function readRecords(id: number | null, selector: string | null, mostRows: number): Records {
  const list = findList(id, selector)
  const { header, rows: found } = drawnRows(list, mostRows)
  // A grid may keep its recycled rows in any order.
  const drawn = found.toSorted((a, b) => a.box.top - b.box.top)
  const first = drawn[0]?.row
  const others = list.matches(TABLES) ? list.querySelectorAll('caption,tr:has(>th),[role=row]') : list.children
  const worded = [...others].filter((each) => each.textContent.trim()).map(boxOf)
  const boxes = [...drawn.map(({ box }) => box), ...worded].toSorted((a, b) => a.top - b.top)
  const view = viewOf(list, found.length < mostRows ? first : undefined, boxes)
  const stated = { rowCount: size(list.ariaRowCount), columns: size(list.ariaColCount) }
  const sideScroller = sideScrollerOf(drawn, stated.columns)
  const shown = view.isVirtual ? undefined : drawn.filter(({ kind }) => !kind).length
  source = { list, rows: drawn.map(({ row }) => row), shown, view, sideScroller }
  noteRecords(drawn.map(({ row, kind }) => (kind ? undefined : row)))

  const read = lineReader(
    { details: true, wide: view.isVirtual || header.length > 0 || list.matches(TABLES) },
    shownByHover(source.rows),
  )
  const headers = headerTexts(header, (cell) => headingOf(read(cell)))
  const rows: RecordRow[] = []
  for (const item of drawn) {
    const { row, box, kind } = item
    const content = contentOf(item, read)
    if (read.isSpent()) break
    const place = view.isVirtual ? placeOf(item, view) : undefined
    const [top, bottom] = [Math.round(box.top - view.origin), Math.round(box.bottom - view.origin)]
    rows.push({ ...content, index: indexOf(row, view.isVirtual), place, top, bottom, kind })
  }
  return {
    headers: Object.fromEntries(Object.entries(headers)),
    headerRows: new Set(header.map(({ row }) => row.ariaRowIndex ?? row)).size,
    rows,
    stated: { ...stated, setSize: first?.ariaLevel ? undefined : size(first?.ariaSetSize) },
    isVirtual: view.isVirtual,
    showsEnd: view.showsEnd,
    hidesColumns: sideScroller !== undefined,
    hasFolds: list.role === 'treegrid' && list.querySelector('[aria-expanded=false]:is(tr,[role=row])') !== null,
    truncated: read.isSpent(),
    selector: cssPath(list),
  }
}

/** What is around the list that was read last. */
export function readPaging(pagerWords: string[]): Paging {
  const { list, rows, shown } = source!
  return pagingOf(list, rows, shown, pagerWords)
}

/** The box in which that list scrolls, unless the page has observers that would see its end come into view. */
export function unobservedScroller(): number | undefined {
  return askAboutWork('pending').observesLayout ? undefined : identify(source!.view.scroller)
}

/** Scrolls the list that was read last. `left` goes all the way. */
export function scrollRecords(direction: Exclude<Direction, 'up'>): Scrolled {
  const { view, sideScroller } = source!
  if (direction !== 'left' && direction !== 'right') return scrollElement(view.scroller, direction, view.step)
  if (!sideScroller) return { pixels: 0, atEnd: true, hasRoom: false }
  const isMirrored = getComputedStyle(sideScroller).direction === 'rtl'
  // Pinned columns may cover much of the view.
  const pixels = direction === 'left' ? sideScroller.scrollWidth : Math.ceil(sideScroller.clientWidth / 2)
  return scrollElement(sideScroller, isMirrored === (direction === 'left') ? 'right' : 'left', pixels)
}
