// Finds the control that turns a list's pages, for `act`, `extract` and the `navigation` snapshot alike.
import type { Paging } from '../../../../inpage/find/find-pager.ts'
import { Label, stemsOf } from '../../../../shared/lang/label.ts'
import { CLEAR_SCORE, isDisabled, Tally } from '../rank/ranking.ts'
import { Seen, type Rule } from './rule.ts'

const PAGER = /\b(pagina\w*|pager|paging|page (nav\w*|numbers?|links?|item))\b/
const OTHER_SERIES = /\b(carousel|slider?|slick|swiper|splide|owl|gallery|calendar|datepicker|fc|month|track|player)\b/
const PART_OF_A_TEXT = /\b(chapter|topic|section|kapitel|thema)\b/i
const DAYS = /\b(calendar|datepicker)\b/
const MORE_ROWS = /^(load|show|fetch)( \d+| the next \d+)? (more|older)\b|^more (results|rows|items)\b/i
const FIRST_YEAR = 1900
const DIRECTIONS = {
  next: {
    concept: 'next',
    clue: /\bnext\b/,
    icon: /\b(right|forward)\b/,
    arrow: /^[›>→❯▶►⟩]$/,
    far: /^(»|>>)$/,
    end: /\blast\b/,
    step: 1,
  },
  prev: {
    concept: 'previous',
    clue: /\bprev(ious)?\b/,
    icon: /\b(left|back)\b/,
    arrow: /^[‹<←❮◀◄⟨]$/,
    far: /^(«|<<)$/,
    end: /\bfirst\b/,
    step: -1,
  },
} as const

const WAYS = ['next', 'previous', 'firstOrLast'] as const
const LONGEST_LABEL = 40

export function inPager({ setting, clues, outerClues }: Seen): boolean {
  return setting.pageNumber !== undefined || PAGER.test(`${clues} ${outerClues}`)
}

export function inOtherSeries({ text, clues, outerClues }: Seen, looksAround = true): boolean {
  return OTHER_SERIES.test(`${text.toLowerCase()} ${clues} ${looksAround ? outerClues : ''}`)
}

/**
 * With `ofList`, the caller has a list and wants more of its rows. A bare arrow or "Load more" near it will then do,
 * and a link to the next article will not.
 */
function score(direction: keyof typeof DIRECTIONS, seen: Seen, all: Seen[], ofList = false): Tally {
  const { concept, clue, icon, arrow, far, end, step } = DIRECTIONS[direction]
  const { text, label, clues, setting, candidate } = seen
  const isPaged = inPager(seen)
  const isNearRows = isPaged || ofList
  const isTitled =
    isPaged || /^\S+ \d+\W*$/.test(text) || (!ofList && (/^\S+( \S+)?\s?:/.test(text) || clue.test(clues)))
  const isNextNumber = setting.pageNumber && /\d+/.exec(text)?.[0] === String(setting.pageNumber + step)
  const isArrowIcon = !label.length && icon.test(clues) && !/double|angles/.test(clues)
  const hasOwnArrow = seen.is('back') && all.some((each) => inPager(each) && arrow.test(each.text))
  return (
    new Tally()
      .ground(label.length <= 5 && seen.has(concept) && seen.has('page'), 0.85, `its label says ${concept} page`)
      .ground(seen.is(concept) && (isPaged || !ofList || !seen.is('passOn')), 0.75, `its label says ${concept}`)
      .ground(
        ofList && step > 0 && ((label.startsWith('loadMore') && label.length <= 4) || MORE_ROWS.test(text)),
        0.75,
        'its label says more',
      )
      .ground(label.startsWith(concept) && isTitled, 0.72, `its label starts with ${concept}`)
      .ground(setting.relation === direction, 0.7, `the page names it as ${concept}`)
      .ground(clue.test(clues) && (isPaged || (candidate.href && !ofList)), 0.68, `its attributes say ${concept}`)
      .ground(arrow.test(candidate.shows ?? text), isNearRows ? 0.68 : 0.45, 'it is an arrow')
      .ground(isArrowIcon, isPaged ? 0.66 : 0.3, 'its icon is an arrow')
      .ground(far.test(text) && isNearRows, 0.56, 'it is a double arrow')
      .ground(isNextNumber && label.length <= 2, 0.42, `it is the ${concept} number`)
      .unless(!seen.isPressable || (end.test(clues) && !label.length && !clue.test(clues)))
      .unless(ofList && setting.relation !== direction && PART_OF_A_TEXT.test(text))
      .adjust(isPaged, 0.1, 'it is in a pager')
      .adjust(hasOwnArrow, -0.4, 'the pager has an arrow of its own')
      .adjust(setting.relation === direction, 0.1, 'the page links to it')
      // What is around a list's pager is around the list too, which may well be one of tracks or months.
      .adjust(inOtherSeries(seen, !ofList), -0.5, 'it moves a gallery or a calendar')
      .adjust(seen.submits && !isNearRows, -0.3, 'it submits a form')
  )
}

export function pagination(direction: keyof typeof DIRECTIONS): Rule {
  return {
    concepts: [DIRECTIONS[direction].concept],
    score: (seen, all) => score(direction, seen, all),
    // A list often has one pager above it and one below.
    areAlike: (a, b) =>
      a.text === b.text &&
      !a.candidate.href &&
      a.candidate.headings[0] === b.candidate.headings[0] &&
      a.setting.pageNumber === b.setting.pageNumber &&
      a.candidate.keys.join() === b.candidate.keys.join(),
  }
}

/** What the page is to look for in the labels and attributes of the controls around a list. */
export const PAGER_WORDS = [
  ...stemsOf(['next', 'previous', 'loadMore']),
  'more',
  'right',
  'left',
  'pagina',
  'pager',
].map((stem) => stem.replaceAll(' ', ''))

/** A control to click, a select and the option to choose in it, or a field and the number to type. */
export interface PageTurn {
  id: number
  option?: string
  typed?: { page: number; button?: number }
}

export interface Pager {
  /** The list has a pager that is understood, so a lack of `next` means that this page is the last. */
  isFound: boolean
  next?: PageTurn
  /** Leads to the first page, or failing that to an earlier one. */
  previous?: PageTurn
  /** This page's number, and the highest that the pager shows. */
  number?: number
  count?: number
}

function numberOf({ text, label, candidate }: Seen): number {
  return label.length <= 4 ? Number(/^\D*(\d+)\D*$/.exec(candidate.shows ?? text)?.[1]) : NaN
}

function pagerAmong(all: Seen[]): Pager | undefined {
  const best = (direction: keyof typeof DIRECTIONS): Seen | undefined => {
    const scores = all.map((seen) => score(direction, seen, all, true).score)
    const top = Math.max(...scores)
    return top >= CLEAR_SCORE ? all[scores.indexOf(top)] : undefined
  }
  const numbered = all.filter((seen) => seen.setting.pageNumber && numberOf(seen) && !inOtherSeries(seen, false))
  const number = numbered[0]?.setting.pageNumber
  // Tabs for years and a calendar's days are rows of numbers too.
  const arePages =
    number && (number < FIRST_YEAR || PAGER.test(numbered[0]!.outerClues)) && !DAYS.test(numbered[0]!.outerClues)
  const page = (wanted: number): Seen | undefined =>
    arePages ? numbered.find((seen) => numberOf(seen) === wanted && !isDisabled(seen.candidate)) : undefined
  const isUsable = (seen?: Seen): boolean => Boolean(seen && (arePages || !numbered.includes(seen)))
  const [forward, back] = [best('next'), best('prev')].map((seen) => (isUsable(seen) ? seen : undefined))
  // A double arrow may lead to the last page, so the next number is the safer way.
  const next = page(number! + 1) ?? forward
  // A lone "Previous" button may as well be a step of a form.
  const isBackPaged = back && (forward || back.candidate.href || inPager(back))
  const previous = arePages && number === 1 ? undefined : (page(1) ?? (isBackPaged ? back : undefined))
  if (!next && !previous && !arePages) return undefined
  const turnOf = (seen?: Seen): PageTurn | undefined =>
    seen && !isDisabled(seen.candidate) ? { id: seen.candidate.id } : undefined
  const position = arePages ? { number, count: Math.max(...numbered.map(numberOf)) } : {}
  return { isFound: true, next: turnOf(next), previous: turnOf(previous), ...position }
}

/** The ways through a list's pages. Of the groups of controls, the nearest that has a pager decides. */
export function pagerOf({ groups, numbers, select, pictures, field, counts }: Paging): Pager {
  let pager = groups.map((group) => pagerAmong(group.map((candidate) => new Seen(candidate)))).find(Boolean)
  if (numbers && !pager?.number) {
    const { current, ids } = numbers
    const [next, previous] = [ids[current + 1], ids[1]].map((id) => (id === undefined ? undefined : { id }))
    const count = Math.max(current, ...Object.keys(ids).map(Number))
    pager = { isFound: true, next: next ?? pager?.next, previous, number: current, count }
  }
  if (pictures && !pager?.number) {
    const [next, previous] = [pictures.next, pictures.prev].map(({ id, isDisabled: isOff }) =>
      isOff ? undefined : { id },
    )
    pager ??= { isFound: true, next, previous }
  }
  if (select && !pager?.number) {
    const { id, options, chosen } = select
    const choose = (option?: string): PageTurn | undefined => (option === undefined ? undefined : { id, option })
    const ways = pager ?? { next: choose(options[chosen + 1]), previous: choose(chosen > 0 ? options[0] : undefined) }
    pager = { ...ways, isFound: true, number: chosen + 1, count: options.length }
  }
  if (field && !pager) {
    const { id, button, page, pages } = field
    const typing = (number: number): PageTurn => ({ id, typed: { page: number, button } })
    pager = {
      isFound: true,
      next: page < pages ? typing(page + 1) : undefined,
      previous: typing(1),
      number: page,
      count: pages,
    }
  }
  const { isFound = false, next, previous, number = counts.page, count = counts.pages } = pager ?? {}
  const isFirst = (number ?? counts.from) === 1
  return { isFound, next, previous: isFirst ? undefined : previous, number, count }
}

/** Whether a label alone marks its control as part of a pager, as "Older", "Last page" and "Page 3" do. */
export function isPagerLabel(text: string): boolean {
  if (text.length > LONGEST_LABEL) return false
  const label = new Label(text)
  const namesPage = label.length <= 2 && label.has('page') && (label.has(...WAYS) || /^\D+ \d+$/.test(text))
  return namesPage || label.is(...WAYS)
}
