import { isCaptchaWall } from '../dom/controls/captcha.ts'
import { isPerceptible, overlaps, viewport } from '../dom/layout/geometry.ts'
import { elementOf } from '../dom/identity.ts'
import { forgetReading, keepReading, keptReading } from './last-reading.ts'
import { findLayers } from './layers.ts'
import { plainText } from './lines.ts'
import { screensAround, summarise } from './outline.ts'
import { leastTokensOf, showsAtLeast } from './size.ts'
import { positionedElements } from './survey.ts'
import { Tracked } from '../dom/tracked.ts'
import { outermost } from '../dom/tree.ts'
import type { Line, WalkOptions, WalkResult } from '../types.ts'
import { Walk } from './walk.ts'

const indicators = new Tracked(
  '[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow]),.spinner,.spinner-border',
)
// A longer page is never just a captcha, so it is not searched for one.
const MOST_LINES_AROUND_A_CAPTCHA = 30

export function showsProgress(): boolean {
  return indicators.all.some(
    (element) => isPerceptible(element) && overlaps(element.getBoundingClientRect(), viewport()),
  )
}

export interface LineReader {
  (element: Element): Line[]
  /** It has reached a limit, and what it gives is incomplete. */
  isSpent(): boolean
}

/** Gives a function that reads elements' visible lines. It is valid until the page next runs. */
export function lineReader(options: WalkOptions = {}, excluded?: Element[]): LineReader {
  const walk = new Walk(options, positionedElements())
  return Object.assign((element: Element) => walk.read('main', [element], excluded), { isSpent: () => walk.truncated })
}

export function visibleText(element: Element): string {
  return plainText(lineReader()(element))
}

/** The main region, or else the page's one article. */
function markedContent(): Element[] {
  const shown = (selector: string): Element[] =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility())
  const main = shown('main,[role=main]')
  const articles = outermost(shown('article'))
  return main.length > 0 ? main : articles.length === 1 ? articles : []
}

function readLines(walk: Walk): Line[] {
  const { scope, article } = walk.options
  if (scope) return walk.read('main', scope.map(elementOf))
  // A document has no root while it is being replaced.
  if (!document.documentElement) return []
  const { modal, covers } = findLayers(walk.positioned)
  const first = modal.length > 0 ? walk.read('dialog', modal) : []
  const marked = article && first.length === 0 ? walk.read('main', markedContent()) : []
  if (marked.length > 0) return marked
  return first.concat(walk.read(covers ? 'covered' : 'main', [document.documentElement], modal))
}

/** Most pages are past the allowance, so the screen is read first, and the rest only if it may fit. */
function readWithin(options: WalkOptions, positioned: Element[]): { walk: Walk; lines: Line[] } {
  const { allowance } = options
  if (allowance) {
    const walk = new Walk({ ...options, allowance: 0 }, positioned)
    const lines = readLines(walk)
    const { isEmpty, above, below } = walk.offScreen
    if (isEmpty || showsAtLeast([...above, ...below], allowance - leastTokensOf(lines))) return { walk, lines }
  }
  const walk = new Walk(options, positioned)
  return { walk, lines: readLines(walk) }
}

/** `mayReuse` says that style, layout and listeners are as they were at the last call. */
export function readPage(options: WalkOptions, mayReuse: boolean): WalkResult {
  const key = JSON.stringify(options)
  const kept = mayReuse && keptReading(key)
  if (kept) return kept

  const positioned = positionedElements()
  const { walk, lines } = readWithin(options, positioned)
  const headingWalk = new Walk({}, positioned)
  const textOf = (heading: Element): string => plainText(headingWalk.read('main', [heading]))
  const { above, below } = walk.offScreen
  const result: WalkResult = {
    title: document.title,
    url: location.href,
    contentType: document.contentType,
    lines,
    skipped: walk.offScreen.isEmpty
      ? undefined
      : { above: summarise(above.toReversed(), textOf), below: summarise(below, textOf) },
    screens: screensAround(),
    scrollTop: scrollY,
    truncated: walk.truncated,
    hasGridCells: walk.sawGridCells,
    busy: showsProgress(),
    captcha: walk.offScreen.isEmpty && lines.length < MOST_LINES_AROUND_A_CAPTCHA && isCaptchaWall(),
  }
  // A whole page is too large to hold on to.
  if (options.allowance === undefined) forgetReading()
  else keepReading(key, result, walk.stateful)
  return result
}
