import type { Section } from '../../shared/results/lines.ts'
import { isRed, type Surface } from '../dom/layout/colour.ts'
import { onMutations } from '../watch/mutations.ts'
import type { LineStyle } from './lines.ts'

const SECTIONS: Record<string, Section> = {
  dialog: 'dialog',
  alertdialog: 'dialog',
  aside: 'aside',
  complementary: 'aside',
  contentinfo: 'footer',
}
const HEADINGS = new Set(['h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'heading'])
const NAV_CLASS = /(^|[\s_-])(breadcrumbs?|pagination|pager)($|[\s_-])/
const ERROR_CLASS = /(^|[\s_-])(error|invalid-feedback|alert-danger)/i

let numbers = new WeakMap<Element, number>()
onMutations(() => (numbers = new WeakMap()))

/** The number that is drawn before an item of an ordered list. */
function numberOf(item: Element, style: CSSStyleDeclaration): number | undefined {
  const list = item.parentElement
  if (!(list instanceof HTMLOListElement) || list.reversed) return undefined
  if (style.listStyleType !== 'decimal' || style.display !== 'list-item') return undefined
  if (!numbers.has(item)) {
    let number = list.start - 1
    for (const each of list.children) {
      if (each instanceof HTMLLIElement && each.checkVisibility())
        numbers.set(each, (number = each.value || number + 1))
    }
  }
  return numbers.get(item)
}

/** The line style inside an element of this role or tag. The same object comes back when the element adds nothing. */
export function styleInside(
  outer: LineStyle,
  element: Element,
  kind: string,
  classes: string,
  style: CSSStyleDeclaration,
): LineStyle {
  if (HEADINGS.has(kind)) {
    return {
      section: outer.section,
      heading: Number(element.ariaLevel ?? element.localName[1]) || 2,
      error: outer.error,
      item: outer.item,
    }
  }
  const section = kind === 'footer' && !element.closest('article,section,main') ? 'footer' : SECTIONS[kind]
  if (typeof section === 'string') {
    return outer.section === 'covered' || outer.section === 'dialog' ? outer : { ...outer, section }
  }
  if (kind === 'nav' || kind === 'navigation' || kind === 'menubar' || (classes && NAV_CLASS.test(classes))) {
    return { ...outer, kind: 'nav' }
  }
  if (kind === 'alert' || (classes && ERROR_CLASS.test(classes) && element.textContent.length < 400)) {
    return { ...outer, error: true }
  }
  if (kind === 'pre') return { ...outer, kind: 'code' }
  if ((kind === 'li' || kind === 'listitem') && (!outer.kind || outer.kind === 'item')) {
    return { ...outer, kind: 'item', item: { number: numberOf(element, style) } }
  }
  return outer
}

export function looksLikeError(surface: Surface): boolean {
  return isRed(surface) && !surface.element.closest('a,button,code,pre,td')
}
