import { clip, squash } from '../../shared/text/strings.ts'
import { parentOf } from '../dom/tree.ts'

const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading],legend,caption'
const TITLES = `${HEADINGS},summary,.card-header,.card-title,.panel-heading,.modal-title`
const LONGEST_HEADING = 120
const MOST_BESIDE_A_HEADING = 120
const MOST_HEADINGS = 6

interface Heading {
  level: number
  text: string
}

function textOfHeading(element: Element): string {
  return clip(squash((element as HTMLElement).innerText ?? element.textContent), LONGEST_HEADING)
}

/** The heading that an element is, or that it only wraps. A section's own heading says nothing about what follows it. */
function headingIn(element: Element): Heading | undefined {
  const heading = element.matches(TITLES) ? element : element.firstElementChild && element.querySelector(HEADINGS)
  if (!heading?.checkVisibility()) return undefined
  if (heading !== element) {
    const isSection = element.matches('section,fieldset,form,article,li,tr,nav,aside,dialog,table,details')
    const twin = element.nextElementSibling ?? element.previousElementSibling
    const isOneOfMany = twin?.className === element.className && twin.querySelector(HEADINGS)
    if (isSection || isOneOfMany || element.querySelector('input,select,textarea')) return undefined
    if (squash(element.textContent).length > heading.textContent.length + MOST_BESIDE_A_HEADING) return undefined
  }
  const text = textOfHeading(heading)
  return text ? { level: Number(/^h(\d)$/.exec(heading.localName)?.[1] ?? heading.ariaLevel ?? 1), text } : undefined
}

export function ownLabel(element: Element): string {
  if (!element.hasAttributes()) return ''
  const root = element.getRootNode() as Document
  const sources = element.getAttribute('aria-labelledby')?.split(' ') ?? []
  const label = element.ariaLabel ?? sources.map((id) => root.getElementById(id)?.textContent).join(' ')
  return clip(squash(label), LONGEST_HEADING)
}

/** Gives the headings and labels that an element stands under, innermost first. It is valid until the page next runs. */
export function headingReader(): (element: Element) => string[] {
  const outlines = new Map<Element, Heading[]>()
  const known = new Map<Element, string[]>()

  /** The headings among its earlier siblings that are still in force after it. */
  function outlineAfter(last: Element | null): Heading[] {
    const unread: Element[] = []
    let each = last
    for (; each && !outlines.has(each); each = each.previousElementSibling) unread.push(each)
    let outline = (each && outlines.get(each)) ?? []
    for (const sibling of unread.toReversed()) {
      const heading = headingIn(sibling)
      if (heading) outline = [heading, ...outline.filter(({ level }) => level < heading.level)]
      outlines.set(sibling, outline)
    }
    return outline
  }

  function headingsOf(element: Element): string[] {
    const parent = parentOf(element)
    if (!parent) return []
    if (!known.has(element)) {
      // A card's tools sit beside its title, on either side.
      const next = parent.childElementCount <= 3 && parent.matches('header,[class*=head]') && element.nextElementSibling
      const beside = next && next.matches(HEADINGS) ? [textOfHeading(next)] : []
      const isApart = element.matches('dialog,[role=dialog],[role=alertdialog],body>footer')
      const earlier = isApart ? [] : outlineAfter(element.previousElementSibling).map(({ text }) => text)
      const all = [...beside, ...earlier, ownLabel(parent), ...(isApart ? [] : headingsOf(parent))]
      known.set(element, [...new Set(all.filter(Boolean))].slice(0, MOST_HEADINGS))
    }
    return known.get(element)!
  }
  return headingsOf
}
