import { essence, squash } from '../shared/text.ts'
import { elementOf, identify, Refused } from './identity.ts'
import { cssPath } from './locate.ts'
import { accessibleName } from './names.ts'
import { lineReader } from './reading.ts'
import { isDisabled } from './roles.ts'
import { scrollElement, scrollerFor, type Scrolled } from './scrolling.ts'
import { isCell } from './structure.ts'
import { forEachElement } from './tree.ts'
import type { Control, Line } from './types.ts'

export interface Records {
  columns: string[]
  rows: { cells: Record<string, string>; /** Tells equal rows of a virtual list apart. */ position: string }[]
  /** The number of rows that the page says there are. */
  stated?: number
  nextPage?: number
  /** The list's box has room for rows that the page does not hold, as a virtual list's has. */
  isPartial: boolean
  /** Finds the list again on the next page. */
  selector: string
}

const TABLES = 'table,[role=table],[role=grid],[role=treegrid]'
const NEXT =
  /^(next( page)?|older|(load|show) more|weiter|nächste( seite)?|suivant|siguiente|successiv[ao]|próxim[ao]|volgende|далее|次へ|下一页)?\s*[›»>→]?$/i

type Read = (element: Element) => Line[]

/** The list being read, which a pager or a scroll may replace with a new element. */
let source: Element | undefined

function rowsOf(table: Element): Element[] {
  return [...table.querySelectorAll('tr,[role=row]')].filter(
    (row) => row.closest(TABLES) === table && row.checkVisibility(),
  )
}

function repeatedChildren(parent: Element): Element[] {
  const groups = Map.groupBy(
    parent.children,
    (child) => `${child.localName}.${child.localName === 'li' ? '' : (child.classList[0] ?? '')}`,
  )
  const largest = [...groups.values()].reduce((best, group) => (group.length > best.length ? group : best), [])
  return largest.filter((child) => child.checkVisibility() && child.textContent.trim())
}

/** The table or list with the most to say, at or inside `root`. */
function richestList(root: Element): Element | undefined {
  let best: { element: Element; score: number } | undefined
  const consider = (element: Element): void => {
    const isTable = element.matches(TABLES)
    if (!isTable && (element.childElementCount < 2 || element.closest(`${TABLES},nav,select,svg,footer,head,p`))) return
    const items = isTable ? rowsOf(element) : repeatedChildren(element)
    if (items.length < (isTable ? 1 : 2)) return
    const score =
      items.reduce((sum, item) => sum + Math.min(item.textContent.trim().length, 120), 0) * (isTable ? 3 : 1)
    if (score > (best?.score ?? 0)) best = { element, score }
  }
  if (root.matches(TABLES)) return root
  consider(root)
  forEachElement(root, consider)
  return best?.element
}

function contentOf(element: Element, read: Read): { text: string; href?: string } {
  const parts = read(element).flatMap((line) => line.parts)
  const controls = parts.filter((part): part is Control => part !== null && typeof part !== 'string')
  const words = parts.map((part) => {
    if (part === null || typeof part === 'string') return part
    if (part.role === 'checkbox') return part.states?.includes('checked') ? 'yes' : ''
    return part.value ?? part.shows ?? part.name
  })
  const href = controls.map(({ details }) => details?.href).find((url) => url && !url.endsWith('#'))
  return { text: squash(words.filter(Boolean).join(' ')), href }
}

function positionOf(row: Element, scroller: Element): string {
  const stated = row.ariaRowIndex ?? row.getAttribute('data-index') ?? row.ariaPosInSet
  const origin = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top
  return stated ?? String(Math.round(row.getBoundingClientRect().top - origin + scroller.scrollTop))
}

function tableRows(table: Element, read: Read): { row: Element; cells: [string, Element][] }[] {
  const names: string[] = []
  const spilled: { cell: Element; rows: number }[] = []
  const body: { row: Element; cells: [string, Element][] }[] = []
  for (const row of rowsOf(table)) {
    const own = [...row.querySelectorAll('td,th,[role]')].filter(
      (cell) => isCell(cell) && cell.closest('tr,[role=row]') === row,
    )
    const placed: Element[] = []
    spilled.forEach((span, column) => span.rows-- > 0 && (placed[column] = span.cell))
    let column = 0
    for (const cell of own.filter((each) => each.checkVisibility())) {
      while (placed[column]) column++
      if (cell.ariaColIndex) column = Number(cell.ariaColIndex) - 1
      const { colSpan = 1, rowSpan = 1 } = cell as Partial<HTMLTableCellElement>
      const isHeading = cell.matches('th,[role=columnheader]')
      for (let step = 0; step < colSpan; step++, column++) {
        if (step === 0 || isHeading) placed[column] = cell
        if (rowSpan > 1) spilled[column] = { cell, rows: rowSpan - 1 }
      }
    }
    const isHeader =
      row.closest('thead') || (own.length > 0 && own.every((cell) => cell.matches('th,[role=columnheader]')))
    if (isHeader && body.length === 0)
      placed.forEach((cell, index) => (names[index] = contentOf(cell, read).text || names[index] || ''))
    else if (!isHeader && own.length > 0) {
      const nameAt = (index: number): string => {
        const name = names[index] || `Column ${index + 1}`
        return names.indexOf(name) >= 0 && names.indexOf(name) < index ? `${name} ${index + 1}` : name
      }
      body.push({ row, cells: placed.flatMap((cell, index): [string, Element][] => [[nameAt(index), cell]]) })
    }
  }
  return body
}

/** An item's separate pieces of text, named after their classes so that they line up across items. */
function itemCells(item: Element): [string, Element][] {
  const cells: [string, Element][] = []
  const collect = (element: Element): void => {
    if (element.matches('button,[role=button],input,script,style')) return
    const hasOwnText = [...element.childNodes].some((node) => node instanceof Text && /[\p{L}\p{N}]/u.test(node.data))
    if (!hasOwnText && !element.matches('a[href]:not(:has(div,p,h2,h3))')) return [...element.children].forEach(collect)
    const kind = element.matches('h1,h2,h3,h4,h5,h6') ? 'title' : element.localName === 'a' ? 'link' : 'text'
    const base = /^[a-z]{3,}([_-]+[a-z]+)*$/i.test(element.classList[0] ?? '') ? element.classList[0]! : kind
    const earlier = cells.filter(([name]) => name === base || name.startsWith(`${base} `)).length
    cells.push([earlier > 0 ? `${base} ${earlier + 1}` : base, element])
  }
  collect(item)
  return cells
}

function nextPageControl(list: Element): number | undefined {
  for (let around: Element | null = list; around; around = around.parentElement) {
    const next = [...around.querySelectorAll('a,button,[role=button],[role=link]')].find((control) => {
      const label = control.ariaLabel ?? squash(control.textContent)
      const isNext = control.matches('[rel~=next]') || (label !== '' && NEXT.test(label))
      return isNext && control.checkVisibility() && (essence(label) !== '' || !/last/i.test(accessibleName(control)))
    })
    if (next) return isDisabled(next) || next.closest('.disabled') ? undefined : identify(next)
  }
  return undefined
}

function hasRoomForMore(rows: Element[], scroller: Element, list: Element): boolean {
  const boxes = rows.map((row) => row.getBoundingClientRect())
  const held =
    boxes.reduce((most, box) => Math.max(most, box.bottom), -Infinity) -
    boxes.reduce((least, box) => Math.min(least, box.top), Infinity)
  const room = scroller === document.scrollingElement ? list.getBoundingClientRect().height : scroller.scrollHeight
  return room > held * 1.5 + 200
}

/** `selector` is that of an earlier reading of the same list. */
export function readRecords(id: number | null, selector: string | null): Records {
  const same = selector ? (source?.isConnected ? source : document.querySelector(selector)) : null
  const start = id === null ? document.body : elementOf(id)
  const enclosing = id === null ? undefined : (start.closest(TABLES) ?? undefined)
  const isItem = id !== null && start.matches('a,button,input,li')
  source = same ?? enclosing ?? (isItem ? start.closest('li,article')?.parentElement : undefined) ?? richestList(start)
  if (!source) throw new Refused('holds no table or list. Use read for text.')

  const read = lineReader({ details: true })
  const isTable = source.matches(TABLES)
  const items = isTable
    ? tableRows(source, read)
    : repeatedChildren(source).map((row) => ({ row, cells: itemCells(row) }))
  const scroller = scrollerFor(source)
  const columns = new Set<string>()
  const byPosition = new Map<string, Record<string, string>>()
  // A grid may keep its recycled rows in any order, and split each across pinned columns.
  const tops = new Map(items.map(({ row }) => [row, row.getBoundingClientRect().top]))
  for (const [index, { row, cells }] of items.toSorted((a, b) => tops.get(a.row)! - tops.get(b.row)!).entries()) {
    const place = positionOf(row, scroller)
    const position = byPosition.has(place) && !row.ariaRowIndex ? `${place}.${index}` : place
    const record = byPosition.get(position) ?? {}
    for (const [name, cell] of cells) {
      const { text, href } = contentOf(cell, read)
      if (text || isTable) record[name] = text
      if (href) record[`${name} URL`] = href
    }
    if (!isTable && row instanceof HTMLAnchorElement) record.URL = row.href
    if (!Object.values(record).some(Boolean)) continue
    for (const name of Object.keys(record)) columns.add(name)
    byPosition.set(position, record)
  }
  const stated =
    Number(source.ariaRowCount) - source.querySelectorAll('[role=row]:has([role=columnheader]),thead tr').length
  return {
    columns: [...columns],
    rows: [...byPosition].map(([position, cells]) => ({ cells, position })),
    stated: stated > 0 ? stated : undefined,
    nextPage: nextPageControl(source),
    isPartial: hasRoomForMore([...tops.keys()], scroller, source),
    selector: cssPath(source),
  }
}

export function scrollRecords(direction: 'top' | 'down' | 'bottom'): Scrolled {
  return scrollElement(scrollerFor(source), direction)
}
