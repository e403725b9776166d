// What stands around a list: the blocks that may hold its pager, and the words in them that may count it.
import type { Caption } from '../../shared/text/list-counts.ts'
import { squash } from '../../shared/text/strings.ts'
import { isDrawn, TABLE_ROWS, TABLES } from '../dom/tables.ts'
import { ancestry, parentOf, shadowOf } from '../dom/tree.ts'

export const PRESSABLE = 'a,button,[role=button],[role=link],input[type=submit],input[type=button]'
export const PAGERS =
  '[class*=pagina i],[class*=pager i],[class*=paging i],[class*=pages i],[id*=pagina i],[id*=pager i],[aria-label*=pagina i]'
const UNRELATED = 'script,style,aside,ul:not(:has(a,button)),[role=complementary],[aria-hidden=true]'
const LONGEST_CAPTION = 300
const MOST_NEIGHBOURS = 32
const NEIGHBOURS_EACH_WAY = 4

/** An element beside the list, or beside a box that holds it. */
export interface Neighbour extends Caption {
  element: Element
  isAfter: boolean
}

function holdsAnotherTable(around: Element, list: Element): boolean {
  return [...around.querySelectorAll(TABLES)].some(
    (table) => !table.contains(list) && !list.contains(table) && table.querySelectorAll(TABLE_ROWS).length > 2,
  )
}

/** The blocks that may hold the list's pager, nearest first. */
export function blocksAround(list: Element): Element[] {
  const blocks = ancestry(list)
  const shared = list.matches(TABLES) ? blocks.findIndex((block) => holdsAnotherTable(block, list)) : -1
  if (shared < 0) return blocks
  blocks.length = shared
  // Where tables share a parent, a pager belongs to the table before it.
  for (let next = blocks.at(-1)?.nextElementSibling; next; next = next.nextElementSibling) {
    if (next.matches(TABLES) || next.querySelector(TABLES)) break
    blocks.push(next)
  }
  return blocks
}

function wordsIn(node: Node): string {
  // Within one text, a space before three digits groups thousands.
  if (node instanceof Text) return node.data.replace(/\s+/g, ' ').replace(/(?<=\d) (?=\d{3}\b)/g, '\u202f')
  if (!(node instanceof Element) || node.matches(UNRELATED) || !isDrawn(node)) return ''
  if (node instanceof HTMLInputElement)
    return /^\d{1,5}$/.test(node.value) && node.type !== 'password' ? ` ${node.value} ` : ''
  if (node.matches(`${PRESSABLE},select,[role=combobox]`)) return ' | '
  const inner = [...(shadowOf(node) ?? node).childNodes].map(wordsIn).join('')
  return node.matches('p,li,h1,h2,h3,h4,label') ? ` | ${inner} | ` : ` ${inner} `
}

/** The short blocks before and after a list, nearest first. */
export function neighboursOf(list: Element, rows: Element[]): Neighbour[] {
  const blocks = blocksAround(list)
  const isRow = new Set(rows)
  const found: [Element, boolean][] = []
  for (const child of list.children) {
    if (list.matches(TABLES) ? child.matches('caption,tfoot') : !isRow.has(child)) found.push([child, true])
  }
  for (const block of blocks) {
    if (!block.contains(list)) found.push([block, true])
    else if (block !== document.body && blocks.includes(parentOf(block)!)) {
      let [before, after] = [block.previousElementSibling, block.nextElementSibling]
      for (let step = 0; step < NEIGHBOURS_EACH_WAY; step++) {
        if (after) found.push([after, true])
        if (before) found.push([before, false])
        ;[before, after] = [before?.previousElementSibling ?? null, after?.nextElementSibling ?? null]
      }
    }
  }
  const isShort = (element: Element): boolean => squash((element as HTMLElement).innerText).length <= LONGEST_CAPTION
  return found
    .slice(0, MOST_NEIGHBOURS)
    .filter(([element]) => !element.matches(`head,${UNRELATED}`) && isDrawn(element) && !element.querySelector(TABLES))
    .flatMap(([element, isAfter]) => {
      // A bar of tools may hold the pager among much else.
      const pager = element.matches(PAGERS) ? element : element.querySelector(PAGERS)
      return [...new Set([pager, element])]
        .filter((each) => each !== null && (each === pager || isShort(each)))
        .map((each) => ({
          element: each!,
          isAfter,
          inPager: each === pager,
          text: wordsIn(each!).replace(/ +/g, ' ').slice(0, 1000),
        }))
    })
}
