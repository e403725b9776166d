// Says what a line that `find` matched belongs to: its record, its table's header, and an element to act on.
import { searchable } from '../../shared/text/words.ts'
import { identify } from '../dom/identity.ts'
import { cellsOf, Grid, isTableRow, rowsOf, TABLE_ROWS, TABLES } from '../dom/tables.ts'
import { ancestry, contains } from '../dom/tree.ts'
import { takeHolders } from '../read/holders.ts'
import { headerBefore } from '../read/tables/find-list.ts'

/** Lines go by their holders' numbers. */
export interface MatchContext {
  /** The lines of its card, list item or row, if it is in one. */
  record?: number[]
  header: number[]
  /** The element that shows the words. */
  id?: number
}

const CONTROLS = 'a[href],button,input,select,textarea,[role=button],[role=link],[onclick]'
const MARKED = 'li,article,tr,[role=listitem],[role=article],[role=row],[role=treeitem]'
const FARTHEST_RECORD = 7
const LONGEST_RECORD = 500

function isRepeated(block: Element): boolean {
  const isAlike = (other: Element | null): boolean =>
    other?.localName === block.localName &&
    (other.classList[0] === block.classList[0] || other.classList.contains(block.classList[0] ?? '-')) &&
    other.firstElementChild?.localName === block.firstElementChild?.localName
  return block.childElementCount > 1 && (isAlike(block.nextElementSibling) || isAlike(block.previousElementSibling))
}

/** The nearest record with something to act on, or else the nearest. */
function recordAround(element: Element): Element | undefined {
  const blocks = ancestry(element).slice(0, FARTHEST_RECORD)
  const records = blocks.filter(
    (block) =>
      (block.matches(MARKED) || isRepeated(block)) && (block as HTMLElement).innerText?.length <= LONGEST_RECORD,
  )
  const marked = records.find((block) => block.matches(MARKED))
  const inner = marked ? records.slice(0, records.indexOf(marked) + 1) : records
  return inner.find((block) => block.querySelector(CONTROLS)) ?? marked ?? records[0]
}

/** The innermost element at or near `holder` that has the word. A line may run on into its holder's neighbours. */
function elementWith(word: string, holder: Element): Element {
  const has = (element: Element): boolean => searchable(element.textContent).includes(word)
  let element = ancestry(holder).slice(0, 3).find(has) ?? holder
  const isShownWith = (child: Element): boolean => has(child) && child.checkVisibility()
  for (let inner; (inner = [...element.children].find(isShownWith));) element = inner
  return element
}

function headerOf(table: Element): Element[] {
  const grid = new Grid()
  const rows = grid.dataRows(table)
  const width = rows.next().value?.placed.length ?? 0
  // A grid's visible header may follow its rows.
  if (table.localName !== 'table') Array.from(rows)
  const header = grid.headerRows.length > 0 ? grid.headerRows : headerBefore(table, width)
  if (header.length > 0) return header.map(({ row }) => row)
  // Some tables mark no header. A first row of plain words is then one.
  const first = rowsOf(table).next().value
  return first && !/\d/.test(first.textContent) && !first.querySelector(CONTROLS) && cellsOf(first).length > 1
    ? [first]
    : []
}

/** A grid may draw a row's pinned cells in an element of their own. */
function piecesOf(row: Element, table: Element): Element[] {
  const index = Number(row.ariaRowIndex)
  return withoutCopies([row, ...(index ? table.querySelectorAll(`[role=row][aria-rowindex="${index}"]`) : [])])
}

/** Another grid draws its pinned cells a second time, over the first. */
function withoutCopies(rows: Element[]): Element[] {
  const drawn = new Set<string>()
  return rows.filter((row) => {
    const places = row.ariaRowIndex ? cellsOf(row).map((cell) => `${row.ariaRowIndex},${cell.ariaColIndex}`) : []
    if (places.some((place) => drawn.has(place))) return false
    for (const place of places) drawn.add(place)
    return true
  })
}

/** Whether a grid has rows that it has not drawn, and that could not be searched. */
export function hasUndrawnRows(): boolean {
  return [...document.querySelectorAll('[aria-rowcount]')].some((grid) => {
    const stated = Number(grid.ariaRowCount)
    return grid.checkVisibility() && (stated < 0 || stated > grid.querySelectorAll(TABLE_ROWS).length)
  })
}

/** For each match, given as the number of its line's holder and whether it needs an element to act on. */
export function matchContexts(matches: [holder: number, needsElement: boolean][], word: string): MatchContext[] {
  const holders = takeHolders()
  const numbers = new Map(holders.map((holder, number) => [holder, number]))
  const headers = new Map<Element, number[]>()
  return matches.map(([number, needsElement]) => {
    const holder = holders[number]
    if (!holder?.isConnected) return { header: [] }
    const element = elementWith(word, holder)
    const table = isTableRow(holder) ? holder.closest(TABLES) : null
    if (table && !headers.has(table))
      headers.set(
        table,
        withoutCopies(headerOf(table).filter((row) => numbers.has(row))).flatMap((row) => numbers.get(row) ?? []),
      )
    const around = table ? holder : recordAround(element)
    const inside = around && [around, ...around.querySelectorAll('*')].flatMap((each) => numbers.get(each) ?? [])
    const hasControl = around?.querySelector('a[href],button,[role=button],[role=link]')?.checkVisibility()
    return {
      record: table
        ? piecesOf(holder, table).flatMap((row) => numbers.get(row) ?? [])
        : around && (contains(holder, around) ? [number] : inside),
      header: (table && headers.get(table)) ?? [],
      id: needsElement && !hasControl && element !== document.body ? identify(element) : undefined,
    }
  })
}
