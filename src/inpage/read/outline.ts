import { clip, squash } from '../../shared/text/strings.ts'
import { isPerceptible } from '../dom/layout/geometry.ts'
import { onMutations } from '../watch/mutations.ts'
import { CONTROL_SELECTOR } from '../dom/controls/roles.ts'
import type { Skipped } from '../types.ts'

const HEADINGS = 'h1,h2,h3,h4,[role=heading]'
const MOST_HEADINGS = 5

interface Census {
  controls: number
  headings: Element[]
}

// Past this many, the count is only a sense of size.
const MOST_CHECKED = 200
const censuses = new WeakMap<Element, Census>()

onMutations((records) => {
  const changed = new Set<Node>(records.map(({ target }) => target))
  for (const node of changed) {
    censuses.delete(node as Element)
    changed.add(node.parentNode ?? node)
  }
})

function matchesIn(root: Element, selector: string): Element[] | NodeListOf<Element> {
  if (root.matches(selector)) return [root]
  return root.firstElementChild ? root.querySelectorAll(selector) : []
}

function censusOf(root: Element): Census {
  let census = censuses.get(root)
  if (!census) {
    const controls = matchesIn(root, CONTROL_SELECTOR)
    const shown = controls.length > MOST_CHECKED ? controls : [...controls].filter((each) => each.checkVisibility())
    census = { controls: shown.length, headings: [...matchesIn(root, HEADINGS)] }
    censuses.set(root, census)
  }
  return census
}

/** Sums up subtrees that were not read. `textOf` gives an element's visible text. */
export function summarise(roots: Element[], textOf: (element: Element) => string): Skipped {
  const summary: Skipped = { controls: 0, headings: [] }
  for (const { controls, headings } of roots.map(censusOf)) {
    summary.controls += controls
    for (const heading of headings) {
      if (summary.headings.length >= MOST_HEADINGS) break
      const text = isPerceptible(heading) && squash(textOf(heading))
      if (text) summary.headings.push(clip(text, 60))
    }
  }
  return summary
}

export function screensAround(): Record<'above' | 'below', number> {
  const { scrollTop, scrollHeight } = document.scrollingElement ?? document.documentElement
  const screens = (pixels: number): number => Math.ceil(Math.max(0, pixels - 1) / innerHeight)
  return { above: screens(scrollTop), below: screens(scrollHeight - scrollTop - innerHeight) }
}
