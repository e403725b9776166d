import { rowOf, textOf } from '../dom/rows.ts'
import { isTableRow } from '../dom/tables.ts'
import { squash } from '../../shared/text/strings.ts'
import { essence, holdsWords } from '../../shared/text/words.ts'

const MOST_COMPARED = 10
/** This runs during the user's click. */
const MOST_LINKS = 500
const NAVIGATION = 'nav,[role=navigation],[role=tablist],[role=menubar],[role=toolbar]'
const TITLES = 'a,strong,b,h1,h2,h3,h4,h5,h6'

/** The link's address without what tells its record from others: a number, or its own words as in a wiki. */
function shapeOf(link: HTMLAnchorElement | HTMLAreaElement): string {
  const own = essence(textOf(link))
  const parts = (link.pathname + link.search).split(/([/?&=:])/)
  return parts.map((part) => (own && essence(unescaped(part)) === own ? '#' : part.replace(/\d+/g, '#'))).join('')
}

function unescaped(part: string): string {
  return new URLSearchParams(`part=${part}`).get('part')!
}

/** Records of one kind have addresses of one shape. */
function hasKin(link: Element): boolean {
  if (!(link instanceof HTMLAnchorElement)) return false
  const [shape, title] = [shapeOf(link), textOf(link)]
  // A pager's links differ in the same way.
  if (!shape.includes('#') || !/\p{L}/u.test(title)) return false
  const links = [...document.links].slice(0, MOST_LINKS)
  const titles = links.filter((each) => each.href !== link.href && shapeOf(each) === shape).map((each) => textOf(each))
  return titles.some((each) => /\p{L}/u.test(each)) && !titles.includes(title)
}

function differsFromNeighbours(control: Element): boolean {
  const record = rowOf(control)
  if (!record || record === control) return false
  const title = textOf(control)
  const rest = squash(textOf(record).replace(title, ' '))
  const others = [...(record.parentElement?.children ?? [])]
    .filter((each) => each !== record && each.localName === record.localName)
    .slice(0, MOST_COMPARED)
    .map((each) => textOf(each))
  if (!title || !rest) return false
  if (others.length === 0) return isTableRow(record)
  // A command stands in every record, and the rows of a menu differ in nothing but their titles.
  return others.some((text) => !text.includes(title)) && others.some((text) => !text.includes(rest))
}

/** Whether the control's words are the title of one record among others, as opposed to a command or a part of the site. */
export function titlesRecord(control: Element): boolean {
  return !control.closest(NAVIGATION) && (differsFromNeighbours(control) || hasKin(control))
}

/** The title of the control's record, if its label repeats that, as "Select Bagels" does. */
export function titleInLabel(control: Element, label: string): string | undefined {
  const titles = [...(rowOf(control)?.querySelectorAll(TITLES) ?? [])].slice(0, MOST_COMPARED * 3)
  const isMeant = (each: Element): boolean =>
    textOf(each) !== label && textOf(each) !== '' && holdsWords(label, textOf(each)) && titlesRecord(each)
  const title = titles.find(isMeant)
  return title && textOf(title)
}
