import { isDrawn, rowsOf, TABLES, type NamedCells } from '../../dom/tables.ts'
import { forEachElement, shadowOf } from '../../dom/tree.ts'

const NEVER_DATA = 'nav,select,svg,footer,head,p'
const LONGEST_COUNTED = 120
const MOST_SAMPLED = 50
// A table is more likely than a list to be what is meant.
const TABLE_WEIGHT = 3

/** The largest group of children that are alike. */
export function repeatedChildren(parent: Element): Element[] {
  const groups = Map.groupBy(parent.children, ({ localName, classList }) =>
    localName === 'li' || localName === 'article' ? localName : `${localName}.${classList[0] ?? ''}`,
  )
  const largest = [...groups.values()].reduce((best, group) => (group.length > best.length ? group : best), [])
  return largest.filter((child) => isDrawn(child) && (child.shadowRoot || child.textContent.trim()))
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
  const length = sample.reduce((sum, item) => sum + Math.min(item.textContent.trim().length || 1, LONGEST_COUNTED), 0)
  return (length / sample.length) * items.length * (isTable ? TABLE_WEIGHT : 1)
}

/** The table or list with the most to say, at or inside `root`. */
export function richestList(root: Element): Element | undefined {
  if (root.matches(TABLES)) return root
  let best: Element | undefined
  let bestScore = 0
  const consider = (element: Element): void => {
    const score = richness(element)
    if (score > bestScore) [best, bestScore] = [element, score]
  }
  consider(root)
  forEachElement(root, consider)
  return best
}

/** The list that a caller means by pointing at `element`: the one that it is, holds, or is part of. */
export function listAt(element: Element): Element | undefined {
  const table = element.closest(TABLES)
  if (table) return table
  const inside = element.matches('a,button,input,li') ? undefined : richestList(element)
  if (inside) return inside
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
