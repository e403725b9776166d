import { clip, squash } from '../shared/text.ts'
import { CONTROL_SELECTOR } from './roles.ts'
import type { Skipped } from './types.ts'

const HEADINGS = 'h1,h2,h3,h4,[role=heading]'
export const MOST_HEADINGS = 12
const SHOWN = { visibilityProperty: true, opacityProperty: true }

function matchesIn(root: Element, selector: string): Iterable<Element> {
  if (root.matches(selector)) return [root]
  return root.firstElementChild ? root.querySelectorAll(selector) : []
}

/** Sums up subtrees that were not read. `textOf` gives an element's visible text. */
export function summarise(roots: Element[], textOf: (element: Element) => string): Skipped {
  const summary: Skipped = { controls: 0, headings: [] }
  for (const root of roots) {
    for (const control of matchesIn(root, CONTROL_SELECTOR)) if (control.checkVisibility()) summary.controls++
    if (summary.headings.length >= MOST_HEADINGS) continue
    for (const heading of matchesIn(root, HEADINGS)) {
      const text = heading.checkVisibility(SHOWN) && squash(textOf(heading))
      if (text && summary.headings.push(clip(text, 60)) >= MOST_HEADINGS) break
    }
  }
  return summary
}

export function screensAround(): Record<'above' | 'below', number> {
  const { scrollTop, scrollHeight } = document.scrollingElement ?? document.documentElement
  const screens = (pixels: number): number => Math.ceil(Math.max(0, pixels - 1) / innerHeight)
  return { above: screens(scrollTop), below: screens(scrollHeight - scrollTop - innerHeight) }
}
