import { clip, squash } from '../../shared/text/strings.ts'
import { BLANK_CANDIDATE, type Candidate, type Gathering, type RegionKind } from '../../shared/page/candidates.ts'
import { headerText, TABLE_ROWS, TABLES } from '../dom/tables.ts'
import { shownFrames } from './candidates.ts'
import { headingReader, ownLabel } from './headings.ts'
import { identify } from '../dom/identity.ts'
import { listControls } from './shortlist.ts'
import { pathOf } from './surroundings.ts'
import { forEachElement } from '../dom/tree.ts'

const SELECTORS = {
  table: TABLES,
  list: 'ul,ol,dl,[role=list],[role=feed]',
  section: 'section,article,aside,form,fieldset,[role=region],div:has(>h1,>h2,>h3,>h4,>header)',
}
const MARGINS = 'nav,header,footer,aside,[role=navigation],[role=banner],[role=contentinfo],[role=complementary]'
const MARGIN_CLASS = /(^|[\s_-])(nav|navbar|sidebar|footer|menu|topbar)($|[\s_-])/i
const MOST_REGIONS = 300
const SHARE_OF_MAIN = 0.8

const isShown = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true })

/** How much text an element shows, with links counting for little and the page's margins for nothing. */
function weigh(element: Element, weights: Map<Element, number>, inLink = false): number {
  if (!element.checkVisibility() && getComputedStyle(element).display !== 'contents') return 0
  const isLink = inLink || element.localName === 'a'
  let weight = element.matches('input,select,textarea,canvas') ? 20 : 0
  for (const node of element.childNodes) {
    if (node instanceof Element) weight += weigh(node, weights, isLink)
    else if (node instanceof Text) weight += node.data.trim().length * (isLink ? 0.2 : 1)
  }
  const isMargin = element.matches(MARGINS) || MARGIN_CLASS.test(`${element.id} ${element.getAttribute('class')}`)
  weights.set(element, weight)
  return isMargin ? weight / 10 : weight
}

/** The region that the page marks as main, or else the smallest that holds most of its text and its title. */
function mainRegion(): Element | undefined {
  const marked = [...document.querySelectorAll('main,[role=main]')].find(isShown)
  if (marked || !document.body) return marked
  const weights = new Map<Element, number>()
  weigh(document.body, weights)
  let region: Element = document.body
  for (;;) {
    const whole = weights.get(region)!
    const inner: Element | undefined = [...region.children].find(
      (child) => weights.get(child)! >= whole * SHARE_OF_MAIN,
    )
    const titles = [...region.querySelectorAll('h1')].filter((each) => isShown(each) && !each.closest(MARGINS))
    const isBlock = inner?.matches('div,section,article,form,center,td,tr,tbody,table') ?? false
    if (!inner || !isBlock || (titles.length > 0 && !titles.some((title) => inner.contains(title)))) return region
    region = inner
  }
}

function regionsOf(kind: RegionKind): Element[] {
  if (kind === 'main') return [mainRegion() ?? []].flat()
  const found: Element[] = []
  forEachElement(document, (element) => element.matches(SELECTORS[kind]) && found.push(element))
  return found.filter((each) => isShown(each) && (kind !== 'list' || !each.closest(MARGINS)))
}

/** Describes tables, lists or sections as candidates, named by their caption, label or heading. */
export function gatherRegions(kind: RegionKind): Gathering {
  const headingsOf = headingReader()
  const regions = regionsOf(kind)
  const candidates = regions.slice(0, MOST_REGIONS).map((element): Candidate => {
    const headings = headingsOf(element)
    const title = element.querySelector(kind === 'section' ? 'h1,h2,h3,h4,legend' : ':scope>caption')
    const name = ownLabel(element) || clip(squash(title?.textContent), 140)
    const columns =
      kind === 'table' ? headerText(element) || element.querySelector<HTMLElement>(TABLE_ROWS)?.innerText : undefined
    const keys = element.id ? [`id=${element.id}`] : []
    return {
      ...BLANK_CANDIDATE,
      id: identify(element),
      role: kind,
      name: kind === 'main' ? '' : name || (headings[0] ?? ''),
      type: element.localName,
      keys,
      ownKeys: keys,
      classes: [...element.classList].slice(0, 12),
      columns: columns && clip(squash(columns), 300),
      headings,
      path: pathOf(element),
    }
  })
  const frames = kind === 'main' ? [] : shownFrames(listControls({ words: [] }).frames)
  return { candidates, truncated: regions.length > MOST_REGIONS, frames, hasHosts: false }
}
