import type { RowState } from '../../shared/results/lines.ts'
import { isTableRow } from '../dom/tables.ts'
import type { Place } from './place.ts'

// The last word of a class, so neither `not-selected` nor a rule such as `aria-selected:bg-blue`.
const STATE_CLASS = /(?:^|[\s_-])(?<!\b(?:not|non|no|un|has|mark|as)[_-])(unread|unseen|selected)(?=$|\s|__)/gi
const MAY_HAVE_STATE = /unread|unseen|selected/i
const MOST_TEXTS_SAMPLED = 8
const MOST_ROWS_COMPARED = 200
const TALLEST_ITEM = 400
const NONE: RowState[] = []

/** The share of a row's first texts that is in bold type. */
function boldShare(row: Element): number {
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT)
  let [bold, all] = [0, 0]
  for (let sampled = 0; sampled < MOST_TEXTS_SAMPLED && walker.nextNode();) {
    const { data, parentElement } = walker.currentNode as Text
    const { length } = data.trim()
    if (length === 0) continue
    sampled++
    all += length
    // Headers and the words that an author stresses are bold in any row.
    const isBold = Number(getComputedStyle(parentElement!).fontWeight) >= 600
    if (isBold && !parentElement!.closest('th,[role=columnheader],h1,h2,h3,h4,h5,h6,b,strong')) bold += length
  }
  return all && bold / all
}

function looksOf(row: Element): string {
  return `${row.getAttribute('class')}|${(row as HTMLElement).style?.fontWeight}`
}

/** Whether a row is unread or selected, by its classes and attributes. */
export function statedStates(row: Element, classes = row.getAttribute('class') ?? '', isRow = true): RowState[] {
  const matches = MAY_HAVE_STATE.test(classes) ? [...classes.matchAll(STATE_CLASS)] : []
  const words = matches.map((match) => match[1]!.toLowerCase())
  const states: RowState[] = []
  // An icon or a button named `unread` is a badge or a filter.
  if (words.some((word) => word !== 'selected') && row.textContent.trim() && !row.matches('button,[role=button]'))
    states.push('unread')
  const stated = row.ariaSelected
  const isSelected = words.includes('selected') || (isRow && row.getAttribute('data-state') === 'selected')
  if (stated ? stated === 'true' : isSelected) states.push('selected')
  return states
}

/** Tells which rows and items stand out from the others of their list. */
export class RowStates {
  private readonly boldLooks = new Map<Element, Set<string>>()

  of({ element, tag, role, classes, line, box, inControl }: Place): RowState[] {
    if (inControl || line.kind === 'nav') return NONE
    const isRow = isTableRow(element, tag, role)
    const isItem = isRow || tag === 'li' || role === 'listitem' || role === 'option'
    const hasClass = MAY_HAVE_STATE.test(classes)
    if (!isItem && !(hasClass && box.bottom - box.top < TALLEST_ITEM && hasSiblingAlike(element))) return NONE
    // On a dropdown's wrapper, `selected` says only that it has a value.
    if (!isItem && /\bselect\b/.test(classes) && element.querySelector('[role=combobox]')) return NONE

    const states = statedStates(element, classes, isRow)
    const mayBeBold = isItem && !states.includes('unread') && (classes || element.hasAttribute('style'))
    return mayBeBold && this.isBold(element) ? ['bold', ...states] : states
  }

  /** Rows with the same classes look the same, so one of each sort is measured, and none if all are alike. */
  private isBold(row: Element): boolean {
    const list = row.parentElement
    if (!list) return false
    let bold = this.boldLooks.get(list)
    if (!bold) {
      const sorts = new Map<string, Element>()
      let each = list.firstElementChild
      for (let count = 0; each && count < MOST_ROWS_COMPARED; count++, each = each.nextElementSibling) {
        if (each.localName === row.localName && !each.querySelector('th[scope=col]')) sorts.set(looksOf(each), each)
      }
      const shares = sorts.size > 1 ? [...sorts].map(([looks, sample]) => ({ looks, share: boldShare(sample) })) : []
      const plainest = Math.min(...shares.map(({ share }) => share))
      bold = new Set(shares.filter(({ share }) => share > plainest + 0.3).map(({ looks }) => looks))
      this.boldLooks.set(list, bold)
    }
    return bold.size > 0 && bold.has(looksOf(row))
  }
}

/** A block that shares a class with its neighbour is an item of a list, which a badge named `unread` is not. */
function hasSiblingAlike(element: Element): boolean {
  return [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) =>
      sibling?.localName === element.localName &&
      (!sibling.classList[0] || [...sibling.classList].some((name) => element.classList.contains(name))),
  )
}
