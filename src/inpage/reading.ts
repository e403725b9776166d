import { hasUnsolvedCaptcha } from './captcha.ts'
import { overlaps, viewport } from './geometry.ts'
import { countHosts } from './hosts.ts'
import { elementOf } from './identity.ts'
import { findLayers } from './layers.ts'
import { plainText } from './lines.ts'
import { screensAround, summarise } from './outline.ts'
import { positionedElements } from './survey.ts'
import type { Line, WalkOptions, WalkResult } from './types.ts'
import { Walk } from './walk.ts'

const BUSY = '[aria-busy=true],progress:indeterminate,[role=progressbar]:not([aria-valuenow]),.spinner,.spinner-border'
// A captcha matters to a whole page only when there is little else on it.
const MOST_LINES_AROUND_A_CAPTCHA = 30

export function showsProgress(): boolean {
  return [...document.querySelectorAll(BUSY)].some(
    (element) =>
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      overlaps(element.getBoundingClientRect(), viewport()),
  )
}

/** Gives a function that reads elements' visible lines. It is valid until the page next runs. */
export function lineReader(options: WalkOptions = {}): (element: Element) => Line[] {
  const walk = new Walk(options, positionedElements())
  return (element) => walk.read('main', [element])
}

export function visibleText(element: Element): string {
  return plainText(lineReader()(element))
}

export function readPage(options: WalkOptions): WalkResult {
  const positioned = positionedElements()
  const walk = new Walk(options, positioned)
  let lines: Line[]
  if (options.scope) lines = walk.read('main', options.scope.map(elementOf))
  else {
    const { modal, covers } = findLayers(positioned)
    const first = modal.length > 0 ? walk.read('dialog', modal) : []
    lines = first.concat(walk.read(covers ? 'covered' : 'main', undefined, modal))
  }

  const headingWalk = new Walk({}, positioned)
  const textOf = (heading: Element): string => plainText(headingWalk.read('main', [heading]))
  const { above, below } = walk.skipped
  return {
    title: document.title,
    url: location.href,
    contentType: document.contentType,
    lines,
    skipped: walk.hasSkipped
      ? { above: summarise(above.toReversed(), textOf), below: summarise(below, textOf) }
      : undefined,
    screens: screensAround(),
    scrollTop: scrollY,
    truncated: walk.truncated,
    busy: showsProgress(),
    captcha: !walk.hasSkipped && lines.length < MOST_LINES_AROUND_A_CAPTCHA && hasUnsolvedCaptcha(document),
    hosts: countHosts(),
  }
}
