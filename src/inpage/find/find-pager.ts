import type { Candidate } from '../../shared/page/candidates.ts'
import { readCounts, type ListCounts } from '../../shared/text/list-counts.ts'
import { escapeRegExp, squash } from '../../shared/text/strings.ts'
import { isDisabled } from '../dom/controls/roles.ts'
import { identify } from '../dom/identity.ts'
import { candidateReader } from './candidates.ts'
import { blocksAround, neighboursOf, PRESSABLE, type Neighbour } from './list-surroundings.ts'
import { hasPointer, searchText } from './shortlist.ts'

/** What the page offers for going through a list's pages. The main process chooses among it. */
export interface Paging {
  counts: ListCounts
  /** The arrows, the numbers and the controls with a pager's words, grouped by their distance, nearest first. */
  groups: Candidate[][]
  /** A select with an option for each page. */
  select?: { id: number; options: string[]; chosen: number }
  /** Page numbers that are neither links nor buttons. */
  numbers?: { current: number; ids: Record<number, number> }
  /** The arrows of a pager whose buttons have nothing but pictures. */
  pictures?: Record<'prev' | 'next', { id: number; isDisabled: boolean }>
  /** A field that holds the page's number, and the button that sends it if Enter may not. */
  field?: { id: number; button?: number; page: number; pages: number }
  /** Something beside the list may lead to more of it. It matters only if no pager is recognised. */
  mayGoOn: boolean
}

const MOST_DESCRIBED = 120
const LONGEST_LABEL = 40
const NEAREST = 4
const MOST_NAMED_WAYS = 4
const ARROWS = /^[‹›«»<>←→❮❯◀▶◄►⟨⟩]{1,2}$/
const PAGE_PARAMETER = /^(p|pg|offset|start|skip|cursor|after|before)$|page(d|_?(no|num|number|index|token))?$/i
const REST_OF_A_LIST =
  /^\W*(more|older|all \d)|\b(show|view|see|load|browse|list)\b.*\b(more|all|older|further|remaining|rest|full)\b/i
const POINTS_BACK = /left|prev|back/i
const POINTS_ON = /right|next|forward/i
const CURRENT = '[aria-current]:not([aria-current=false]),[class*=active],[class*=current],[class*=selected]'

function controlsIn(block: Element): Element[] {
  return block.matches(PRESSABLE) ? [block] : [...block.querySelectorAll(PRESSABLE)]
}

/** The elements in a block that take clicks with nothing but a pointer to show for it. */
function plainControlsIn(block: Element): Element[] {
  return [block, ...block.querySelectorAll('*')]
    .slice(0, MOST_DESCRIBED)
    .filter(
      (each) => hasPointer(each) && !hasPointer(each.parentElement) && !each.closest(`${PRESSABLE},label,select,input`),
    )
}

function plainNumbers(neighbours: Neighbour[]): Paging['numbers'] {
  const numberOf = ({ textContent }: Element): number => Number(/^\s*(\d{1,4})\s*$/.exec(textContent)?.[1])
  for (const { element } of neighbours) {
    const controls = plainControlsIn(element).filter(numberOf)
    const row = [...(controls[0]?.parentElement?.children ?? [])].filter(numberOf)
    const marked = row.filter((each) => each.matches(CURRENT) || !controls.includes(each))
    const numbers = row.map(numberOf)
    if (marked.length !== 1 || numbers[0] !== 1 || !numbers.some((number, at) => number === numbers[at - 1]! + 1))
      continue
    return {
      current: numberOf(marked[0]!),
      ids: Object.fromEntries(controls.map((each) => [numberOf(each), identify(each)])),
    }
  }
  return undefined
}

function isOff(control: Element): boolean {
  return isDisabled(control) || control.matches('.disabled,.disabled>*')
}

function candidatesAround(list: Element, inRows: Element[], plain: Element[], words: string[]): Candidate[][] {
  const seen = new Set(inRows)
  const hasWord = new RegExp(words.map(escapeRegExp).join('|'))
  const room = { number: MOST_DESCRIBED, other: MOST_DESCRIBED }
  const mayTurnPages = (control: Element): boolean => {
    const text = squash(control.textContent)
    if (/^\d{1,5}$/.test(text)) return room.number-- > 0
    if (text.length > LONGEST_LABEL && !control.matches('[rel~=next],[rel~=prev]')) return false
    const icons = [...control.querySelectorAll('i,svg,img,use')].slice(0, 2)
    const isPager = ARROWS.test(text) || [control, ...icons].some((each) => hasWord.test(searchText(each)))
    return isPager && room.other-- > 0
  }
  let describe: ReturnType<typeof candidateReader> | undefined
  return blocksAround(list).map((block) =>
    [...controlsIn(block), ...plain.filter((each) => block.contains(each))]
      .filter(
        (control) => !seen.has(control) && seen.add(control) && control.checkVisibility() && mayTurnPages(control),
      )
      .flatMap((control) => (describe ??= candidateReader({ words, settings: true }))(control) ?? []),
  )
}

/** Its options count up from 1, as pages or as ranges of rows, which a choice of page sizes does not. */
function listsPages(select: HTMLSelectElement, { inPager, element }: Neighbour): boolean {
  const numbers = [...select.options].map(({ label }) => label.match(/\d+/g)?.map(Number) ?? [])
  const areRanges = numbers.every(([from, to], at) => from === (numbers[at - 1]?.[1] ?? 0) + 1 && to! >= from)
  const saysPage =
    inPager || /pag|seite/i.test(`${select.id} ${select.name} ${select.ariaLabel} ${element.textContent}`)
  return numbers.length > 1 && (areRanges || (saysPage && numbers.every(([number], at) => number === at + 1)))
}

function pageSelect(neighbours: Neighbour[]): Paging['select'] {
  for (const neighbour of neighbours) {
    const { element } = neighbour
    const selects = element instanceof HTMLSelectElement ? [element] : [...element.querySelectorAll('select')]
    const select = selects.find((each) => each.checkVisibility() && listsPages(each, neighbour))
    if (select)
      return {
        id: identify(select),
        options: [...select.options].map(({ label }) => label),
        chosen: select.selectedIndex,
      }
  }
  return undefined
}

/** The field must be the one that the words "Page 2 of 6" are written around. */
function pageField(neighbours: Neighbour[], shown: number | undefined): Paging['field'] {
  for (const neighbour of neighbours) {
    const { element } = neighbour
    const [input, other] = [...element.querySelectorAll('input')].filter((each) => each.checkVisibility())
    if (!input || other || input.disabled || input.readOnly) continue
    const { page, pages } = readCounts([neighbour], shown, '')
    if (
      !page ||
      !pages ||
      input.value !== String(page) ||
      readCounts([{ ...neighbour, text: element.textContent }], shown, '').page
    )
      continue
    const buttons = controlsIn(element).filter((each) => each.checkVisibility())
    const button = buttons.length === 1 && !input.form ? identify(buttons[0]!) : undefined
    return { id: identify(input), button, page, pages }
  }
  return undefined
}

function wordlessIn({ element }: Neighbour): Element[] {
  const isWordless = (control: Element): boolean => !control.textContent.trim() && !control.computedName
  return controlsIn(element).filter((control) => control.checkVisibility() && isWordless(control))
}

/** Two or four such buttons are arrows in a pager, beside the list's position, or by their icons' names. */
function pictureArrows(neighbours: Neighbour[], shown: number | undefined): Paging['pictures'] {
  for (const neighbour of neighbours) {
    const buttons = wordlessIn(neighbour)
    if (buttons.length !== 2 && buttons.length !== 4) continue
    const { from, page } = readCounts([neighbour], shown, '')
    const [back, on] = buttons.slice(buttons.length / 2 - 1)
    const areNamed = POINTS_BACK.test(back!.outerHTML) && POINTS_ON.test(on!.outerHTML)
    if (!neighbour.inPager && !from && !page && !areNamed) continue
    const [prev, next] = buttons
      .slice(buttons.length / 2 - 1)
      .map((each) => ({ id: identify(each), isDisabled: isOff(each) }))
    return { prev: prev!, next: next! }
  }
  return undefined
}

function leadsToAnotherPage(link: Element): boolean {
  if (!(link instanceof HTMLAnchorElement) || link.pathname !== location.pathname) return false
  const here = new URLSearchParams(location.search)
  const isAnother = ([name, value]: [string, string]): boolean =>
    PAGE_PARAMETER.test(name) && value !== here.get(name) && (here.has(name) || !/^[01]?$/.test(value))
  return [...new URLSearchParams(link.search)].some(isAnother)
}

function mayLeadOn(neighbour: Neighbour, nearness: number): boolean {
  const { element, inPager, isAfter } = neighbour
  const live = [...controlsIn(element), ...plainControlsIn(element)].filter(
    (control) => control.checkVisibility() && !isOff(control),
  )
  // Some sites number their articles in the same way, and list many by their titles.
  const links = live.filter(leadsToAnotherPage)
  const titled = links.filter(({ textContent }) => /\p{L}/u.test(textContent))
  if (links.length > 0 && titled.length <= MOST_NAMED_WAYS) return true
  if (inPager)
    return (
      live.some((control) => squash(control.textContent) !== '1') ||
      (live.length === 0 && /\b1\W+2\b/.test(neighbour.text))
    )
  if (!isAfter || nearness >= NEAREST) return false
  const hints = ({ textContent, ariaLabel }: Element): boolean =>
    REST_OF_A_LIST.test(ariaLabel ?? textContent) || /^\W*\d*\W*$/.test(ariaLabel ?? textContent)
  return live.some(hints)
}

/** `shown` is the number of records on this page, unless the list draws only some. */
export function pagingOf(list: Element, rows: Element[], shown: number | undefined, words: string[]): Paging {
  const neighbours = neighboursOf(list, rows)
  const headings = [...document.querySelectorAll('h1,h2,caption')].slice(0, 10).map(({ textContent }) => textContent)
  // An arrow in a row opens that row.
  const inRows = rows.filter((row) => !row.closest('tfoot')).flatMap(controlsIn)
  return {
    counts: readCounts(neighbours, shown, [document.title, ...headings].join(' ')),
    groups: candidatesAround(
      list,
      inRows,
      neighbours.flatMap(({ element }) => plainControlsIn(element)),
      words,
    ),
    numbers: plainNumbers(neighbours),
    select: pageSelect(neighbours),
    pictures: pictureArrows(neighbours, shown),
    field: pageField(neighbours, shown),
    mayGoOn: neighbours.some(mayLeadOn),
  }
}
