import { squash } from '../../shared/text/strings.ts'
import { TABLES } from '../read/tables/find-list.ts'
import { isDisabled } from '../dom/roles.ts'

const CONTROLS = 'a,button,[role=button],[role=link]'
const NEXT =
  /^((go to )?(the )?next( page| \d+)?|older( posts| entries)?|(load|show) more( \w+)?|weiter|nächste( seite)?|suivant|siguiente|successiv[ao]|próxim[ao]|volgende|далее|次へ|下一页)\s*[›»>→]?$/i
// A double arrow beside a single one goes to the last page.
const ARROWS = [/^[›>→]$/, /^»$/]

function labelOf(control: Element): string {
  return control.ariaLabel ?? (squash(control.textContent) || control.getAttribute('title')) ?? ''
}

/** In a row of page numbers, the one after the current. */
function nextNumber(around: Element, controls: Element[]): Element | undefined {
  const marked = [...around.querySelectorAll('[aria-current=page],[aria-current=true],.active,.current')]
  const current = marked.map(({ textContent }) => textContent.trim()).find((text) => /^\d+$/.test(text))
  return current ? controls.find(({ textContent }) => textContent.trim() === String(Number(current) + 1)) : undefined
}

function holdsAnotherTable(around: Element, list: Element): boolean {
  return [...around.querySelectorAll(TABLES)].some(
    (table) => !table.contains(list) && !list.contains(table) && table.querySelectorAll('tr,[role=row]').length > 2,
  )
}

/** The control that brings the list's next rows, unless this page is the last. */
export function nextPageControl(list: Element, rows: Element[]): Element | undefined {
  // An arrow in a row opens that row.
  const seen = new Set(
    rows.filter((row) => !row.closest('tfoot')).flatMap((row) => [...row.querySelectorAll(CONTROLS)]),
  )
  for (let around: Element | null = list; around; around = around.parentElement) {
    if (list.matches(TABLES) && holdsAnotherTable(around, list)) return pagerRightAfter(list)
    const controls = [...around.querySelectorAll(CONTROLS)].filter((each) => !seen.has(each) && seen.add(each))
    const next = nextAmong(around, controls)
    if (next) return usable(next)
  }
  return undefined
}

/** Where tables share a parent, a pager belongs to the table before it. */
function pagerRightAfter(list: Element): Element | undefined {
  for (let each = list.nextElementSibling; each; each = each.nextElementSibling) {
    if (each.matches(TABLES) || each.querySelector(TABLES)) break
    const next = nextAmong(each, each.matches(CONTROLS) ? [each] : [...each.querySelectorAll(CONTROLS)])
    if (next) return usable(next)
  }
  return undefined
}

function nextAmong(around: Element, controls: Element[]): Element | undefined {
  const shown = controls.filter((control) => control.checkVisibility({ visibilityProperty: true }))
  const labelled = (pattern: RegExp): Element | undefined => shown.find((control) => pattern.test(labelOf(control)))
  const stated = shown.find((control) => control.matches('[rel~=next]')) ?? labelled(NEXT)
  return stated ?? nextNumber(around, shown) ?? ARROWS.map(labelled).find(Boolean)
}

function usable(control: Element): Element | undefined {
  return isDisabled(control) || control.closest('.disabled') ? undefined : control
}
