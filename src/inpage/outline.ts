import { clip, squash } from '../shared/text.ts'
import { onMutations } from './mutations.ts'
import { CONTROL_SELECTOR } from './roles.ts'
import { leastTokensIn, TOKENS_OF_A_LINK, TOKENS_OF_A_NOTE } from './size.ts'
import type { Skipped } from './types.ts'

const HEADINGS = 'h1,h2,h3,h4,[role=heading]'
const MOST_HEADINGS = 5
const SHOWN = { visibilityProperty: true, opacityProperty: true }

interface Census {
  controls: Element[] | NodeListOf<Element>
  headings: Element[]
  tokens?: number
}

// Past this many, the count is only a sense of size.
const MOST_CHECKED = 200
// `innerText` lays out all of it.
const MOST_MEASURED = 200_000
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
    census = { controls: shown, headings: [...matchesIn(root, HEADINGS)] }
    censuses.set(root, census)
  }
  return census
}

function leastTokensUnder(root: Element): number {
  if (!(root instanceof HTMLElement)) return 0
  if (root.textContent.length > MOST_MEASURED) return Infinity
  let tokens = leastTokensIn(root.innerText)
  for (const control of censusOf(root).controls) {
    tokens += TOKENS_OF_A_LINK + (control.localName === 'a' ? 0 : TOKENS_OF_A_NOTE)
    // A select shows one of its options.
    if (control instanceof HTMLSelectElement) tokens -= leastTokensIn(control.innerText)
  }
  return tokens
}

/** Whether subtrees that were not read surely hold this many tokens. */
export function holdsAtLeast(roots: Element[], tokens: number): boolean {
  const controls = roots.reduce((sum, root) => sum + censusOf(root).controls.length, 0)
  if (controls * TOKENS_OF_A_LINK >= tokens) return true
  let left = tokens
  return roots.some((root) => (left -= censusOf(root).tokens ??= leastTokensUnder(root)) <= 0)
}

/** Sums up subtrees that were not read. `textOf` gives an element's visible text. */
export function summarise(roots: Element[], textOf: (element: Element) => string): Skipped {
  const summary: Skipped = { controls: 0, headings: [] }
  for (const { controls, headings } of roots.map(censusOf)) {
    summary.controls += controls.length
    for (const heading of headings) {
      if (summary.headings.length >= MOST_HEADINGS) break
      const text = heading.checkVisibility(SHOWN) && squash(textOf(heading))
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
