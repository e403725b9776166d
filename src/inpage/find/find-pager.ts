import type { Candidate } from '../../shared/page/candidates.ts'
import { escapeRegExp, squash } from '../../shared/text/strings.ts'
import { TABLE_ROWS, TABLES } from '../dom/tables.ts'
import { ancestry } from '../dom/tree.ts'
import { candidateReader } from './candidates.ts'
import { ARROW, searchText } from './shortlist.ts'

const CONTROLS = 'a,button,[role=button],[role=link],input[type=submit],input[type=button]'
const MOST_DESCRIBED = 120
const LONGEST_LABEL = 40

function controlsIn(block: Element): Element[] {
  return block.matches(CONTROLS) ? [block] : [...block.querySelectorAll(CONTROLS)]
}

function holdsAnotherTable(around: Element, list: Element): boolean {
  return [...around.querySelectorAll(TABLES)].some(
    (table) => !table.contains(list) && !list.contains(table) && table.querySelectorAll(TABLE_ROWS).length > 2,
  )
}

/** The blocks that may hold the list's pager, nearest first. */
function blocksAround(list: Element): Element[] {
  const blocks = ancestry(list)
  const shared = list.matches(TABLES) ? blocks.findIndex((block) => holdsAnotherTable(block, list)) : -1
  if (shared < 0) return blocks
  blocks.length = shared
  // Where tables share a parent, a pager belongs to the table before it.
  for (let next = list.nextElementSibling; next; next = next.nextElementSibling) {
    if (next.matches(TABLES) || next.querySelector(TABLES)) break
    blocks.push(next)
  }
  return blocks
}

/**
 * The controls that may turn a list's pages, grouped by their distance from it, nearest first. They are the arrows, the
 * numbers and those that hold one of `words`. The main process chooses among them.
 */
export function pagerCandidates(list: Element, rows: Element[], words: string[]): Candidate[][] {
  // An arrow in a row opens that row.
  const seen = new Set(rows.filter((row) => !row.closest('tfoot')).flatMap(controlsIn))
  const hasWord = new RegExp(words.map(escapeRegExp).join('|'))
  const room = { number: MOST_DESCRIBED, other: MOST_DESCRIBED }
  const mayTurnPages = (control: Element): boolean => {
    const text = squash(control.textContent)
    if (/^\d{1,5}$/.test(text)) return room.number-- > 0
    if (text.length > LONGEST_LABEL && !control.matches('[rel~=next]')) return false
    return (ARROW.test(text) || hasWord.test(searchText(control))) && room.other-- > 0
  }
  let describe: ReturnType<typeof candidateReader> | undefined
  return blocksAround(list).map((block) =>
    controlsIn(block)
      .filter(
        (control) => !seen.has(control) && seen.add(control) && control.checkVisibility() && mayTurnPages(control),
      )
      .flatMap((control) => (describe ??= candidateReader({ words, settings: true }))(control) ?? []),
  )
}
