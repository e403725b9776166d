import { squash } from '../../../shared/text/strings.ts'
import { Grid, isDrawn, rowsOf, TABLES, type PlacedRow } from '../../dom/tables.ts'
import { ancestry, forEachElement, shadowOf } from '../../dom/tree.ts'

const NEVER_DATA = 'nav,select,svg,footer,head,p'
const LONGEST_COUNTED = 120
const MOST_SAMPLED = 50
// A table is more likely than a list to be what is meant.
const TABLE_WEIGHT = 3
// A menu may be laid out as a table, and may well be longer than the page's data.
const MARGINS = 'nav,aside,[role=navigation],[role=complementary]'
const MARGIN_WEIGHT = 0.02

const FARTHEST_HEADER = 6

function partsOf({ localName, children }: Element): string {
  return [localName, ...[...children].map((child) => `${child.localName}.${child.classList[0] ?? ''}`)].join()
}

/** The largest group of children that are alike. */
export function repeatedChildren(parent: Element): Element[] {
  const groups = Map.groupBy(parent.children, ({ localName, classList }) =>
    localName === 'li' || localName === 'article' ? localName : `${localName}.${classList[0] ?? ''}`,
  )
  const largest = [...groups.values()].reduce((best, group) => (group.length > best.length ? group : best), [])
  // Stripes and states give some of a list's items another first class.
  const [model] = largest
  const isVariant = (group: Element[]): boolean =>
    group[0]!.localName === model!.localName &&
    (group[0]!.matches(`.${CSS.escape(model!.classList[0] ?? '-')}`) ||
      (group.length > 1 && model!.childElementCount > 1 && partsOf(group[0]!) === partsOf(model!)))
  const alike = new Set([...groups.values()].filter((group) => group === largest || isVariant(group)).flat())
  const items = alike.size > largest.length ? [...parent.children].filter((child) => alike.has(child)) : largest
  return items.filter((child) => isDrawn(child) && (child.shadowRoot || child.textContent.trim()))
}

/** The rows of a table that holds nothing but a header. */
function loneHeader(table: Element): PlacedRow[] {
  const grid = new Grid()
  return grid.dataRows(table).next().done ? grid.headerRows : []
}

/** A header that stays in view is often a table of its own, just before the rows. It has `width` columns. */
export function headerBefore(list: Element, width: number): PlacedRow[] {
  for (const block of ancestry(list).slice(0, FARTHEST_HEADER)) {
    const before = block.previousElementSibling
    const table = before?.matches('table') ? before : before?.querySelector('table')
    if (!table) continue
    const rows = loneHeader(table)
    // It may have one more cell, above the scroll bar.
    return [width, width + 1].includes(rows.at(-1)?.placed.length ?? 0) ? rows : []
  }
  return []
}

/** The rows that follow a table which is only a header, or else the table. */
function bodyOf(table: Element): Element {
  const header = loneHeader(table)
  const blocks = header.length > 0 ? ancestry(table).slice(0, FARTHEST_HEADER) : []
  const after = blocks.find((block) => block.nextElementSibling)?.nextElementSibling
  const body = after && richestList(after)
  return body && headerBefore(body, header.at(-1)!.placed.length)[0]?.row === header[0]!.row ? body : table
}

function richness(element: Element): number {
  const isTable = element.matches(TABLES)
  // A table around other tables is a layout.
  if (isTable && element.querySelector('table') && [...rowsOf(element)].length < 4) return 0
  if (
    !isTable &&
    (!element.children[1] ||
      element.matches('tr,tbody,thead') ||
      element.closest(`${NEVER_DATA},[role=row],[role=rowgroup]`))
  )
    return 0
  const items = isTable ? [...rowsOf(element)] : repeatedChildren(element)
  if (items.length < (isTable ? 1 : 2)) return 0
  // Plain buttons side by side are a toolbar. A record that is a button has parts.
  if (items.every((item) => item.localName === 'button' && !item.firstElementChild)) return 0
  const sample = items.slice(0, MOST_SAMPLED)
  const length = sample.reduce(
    (sum, item) => sum + Math.min(squash(item.textContent.slice(0, 2000)).length || 1, LONGEST_COUNTED),
    0,
  )
  const weight = (isTable ? TABLE_WEIGHT : 1) * (element.closest(MARGINS) ? MARGIN_WEIGHT : 1)
  return (length / sample.length) * items.length * weight
}

/** The table or list with the most to say, at or inside `root`. */
export function richestList(root: Element): Element | undefined {
  if (root.matches(TABLES)) return bodyOf(root)
  let best: Element | undefined
  let bestScore = 0
  const consider = (element: Element): void => {
    const score = richness(element)
    if (score > bestScore) [best, bestScore] = [element, score]
  }
  consider(root)
  forEachElement(root, consider)
  return best?.matches(TABLES) ? bodyOf(best) : best
}

/** The list that a caller means by pointing at `element`: the one that it is, holds, or is part of. */
export function listAt(element: Element): Element | undefined {
  const table = element.closest(TABLES)
  if (table) return bodyOf(table)
  const inside = element.matches('a,button,input,li') ? undefined : richestList(element)
  if (inside) return inside
  if (element.matches('ul,ol,[role=list]') && element.childElementCount < 2) return element
  for (let item = element; item.parentElement && item !== document.body; item = item.parentElement) {
    const items = repeatedChildren(item.parentElement)
    if (item.localName === 'li' || (items.length > 2 && items.includes(item))) return item.parentElement
  }
  return undefined
}

function isPiece(element: Element): boolean {
  const hasOwnText = [...element.childNodes].some((node) => node instanceof Text && /[\p{L}\p{N}]/u.test(node.data))
  return hasOwnText || element.matches('h1,h2,h3,h4,h5,h6,a[href]:not(:has(div,p,h2,h3,h4))')
}

/** An item's separate pieces of text, named after their classes so that they line up across items. */
export function itemCells(row: Element): [name: string, cell: Element][] {
  const cells: [string, Element][] = []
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
  return cells
}
