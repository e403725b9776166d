import { isControl, markedText, shownText } from '../../../shared/results/lines.ts'
import type { Candidate } from '../../../shared/page/candidates.ts'
import { squash } from '../../../shared/text/strings.ts'
import { scrollElement, scrollerFor, type Scrolled } from '../../act/scrolling.ts'
import { elementOf, Refused } from '../../dom/identity.ts'
import { readTable, statedRowCount, TABLES, type NamedCells } from '../../dom/tables.ts'
import { pagerCandidates } from '../../find/find-pager.ts'
import { cssPath } from '../../find/locate.ts'
import type { Line, Part } from '../../types.ts'
import { lineReader } from '../reading.ts'
import { itemCells, listAt, repeatedChildren, richestList } from './find-list.ts'

export interface Records {
  columns: string[]
  rows: { cells: Record<string, string>; /** Tells equal rows apart. */ position: string }[]
  /** The number of rows that the page says there are. */
  stated?: number
  /** The controls that may turn its pages, in groups that start with the nearest. */
  pagers: Candidate[][]
  /** The list's box has room for rows that the page does not hold, as a virtual list's has. */
  isPartial: boolean
  /** The list is past a limit, and its end was not read. */
  truncated: boolean
  /** Finds the list again on the next page. */
  selector: string
}

const WIDEST_GAP = 40

/** The list being read, which a pager or a scroll may replace with a new element. */
let source: Element | undefined
// Rows move when something above them grows, and must not then count as new.
const firstPositions = new WeakMap<Element, string>()

function wordsOf(part: Part): string | null {
  if (!isControl(part)) return part && markedText(part)
  if (part.role === 'checkbox') return part.states?.includes('checked') ? 'yes' : ''
  return part.value ?? shownText(part)
}

function textOf(lines: Line[], keep: (part: Part) => boolean = () => true): string {
  const text = lines.flatMap(({ parts }) => parts.filter(keep).map(wordsOf)).join(' ')
  return (lines[0]?.indent ?? '') + squash(text)
}

function recordOf(
  { row, cells }: NamedCells,
  read: (cell: Element) => Line[],
  isTable: boolean,
): Record<string, string> {
  const record: Record<string, string> = {}
  for (const [name, cell] of cells) {
    const lines = read(cell)
    const text = textOf(lines)
    const links = lines.flatMap(({ parts }) => parts.filter(isControl).map(({ details }) => details?.href))
    const href = links.find((url) => url && !url.endsWith('#'))
    if (text || isTable) record[name] = text
    if (href && cell !== row) record[`${name} URL`] = href
    else if (href) record.URL = href
  }
  if (row instanceof HTMLAnchorElement && row.href) record.URL = row.href
  return record
}

/** `boxes` are sorted from the top. A grid keeps a focused row far from the others, so gaps don't count as held. */
function hasRoomForMore(boxes: DOMRect[], scroller: Element, list: Element): boolean {
  let held = 0
  let reached = -Infinity
  for (const { top, bottom } of boxes) {
    held += Math.max(0, bottom - Math.max(top - WIDEST_GAP, reached))
    reached = Math.max(reached, bottom)
  }
  const room = scroller === document.scrollingElement ? list.getBoundingClientRect().height : scroller.scrollHeight
  return boxes.length > 0 && room > held * 1.2 + 200
}

function findSource(id: number | null, selector: string | null): Element {
  const same = selector ? (source?.isConnected ? source : document.querySelector(selector)) : undefined
  source = same ?? (id === null ? richestList(document.body) : listAt(elementOf(id)))
  if (!source) throw new Refused('unsuitable', 'holds no table or list.', 'Use read for text.')
  return source
}

/** `selector` is that of an earlier reading of the same list. */
export function readRecords(
  id: number | null,
  selector: string | null,
  mostRows: number,
  pagerWords: string[],
): Records {
  const list = findSource(id, selector)
  const read = lineReader({ details: true })
  const isTable = list.matches(TABLES)
  const headingOf = (cell: Element): string => textOf(read(cell), (part) => !isControl(part) || !part.inForm)
  const found = isTable
    ? readTable(list, headingOf, mostRows)
    : repeatedChildren(list).slice(0, mostRows).map(itemCells)
  // A grid may keep its recycled rows in any order, and split each across pinned columns.
  const items = found
    .map((item) => ({ ...item, box: item.row.getBoundingClientRect() }))
    .toSorted((a, b) => a.box.top - b.box.top)
  const scroller = scrollerFor(list)
  const isPartial =
    found.length < mostRows &&
    hasRoomForMore(
      items.map(({ box }) => box),
      scroller,
      list,
    )
  const origin =
    (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop

  const byPosition = new Map<string, Record<string, string>>()
  for (const item of items) {
    const { row, box } = item
    const index = row.ariaRowIndex ?? row.getAttribute('data-index') ?? row.ariaPosInSet
    const measured =
      (!isPartial && firstPositions.get(row)) || `${Math.round(box.top - origin)},${Math.round(box.left)}`
    firstPositions.set(row, measured)
    let position = index ?? measured
    if (!row.ariaRowIndex && byPosition.has(position)) position += `.${byPosition.size}`
    const record = { ...byPosition.get(position), ...recordOf(item, read, isTable) }
    if (read.isSpent()) break
    if (Object.values(record).some(Boolean)) byPosition.set(position, record)
  }
  const rows = found.map(({ row }) => row)
  const stated = list.ariaRowCount ? statedRowCount(list) : Number(rows[0]?.ariaSetSize)
  return {
    columns: [...new Set([...byPosition.values()].flatMap(Object.keys))],
    rows: [...byPosition].map(([position, cells]) => ({ cells, position })),
    stated: stated > 0 ? stated : undefined,
    pagers: pagerCandidates(list, rows, pagerWords),
    isPartial,
    truncated: read.isSpent(),
    selector: cssPath(list),
  }
}

export function scrollRecords(direction: 'top' | 'down' | 'bottom'): Scrolled {
  return scrollElement(scrollerFor(source), direction)
}
