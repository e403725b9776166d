// Finds the control that turns a list's pages, for `act`, `extract` and the `navigation` snapshot alike.
import { Label, stemsOf } from '../../../../shared/lang/label.ts'
import type { Candidate } from '../../../../shared/page/candidates.ts'
import { CLEAR_SCORE, isDisabled, Tally } from '../rank/ranking.ts'
import { Seen, type Rule } from './rule.ts'

const PAGER = /\b(pagina\w*|pager|paging|page (nav\w*|numbers?|links?|item))\b/
const OTHER_SERIES = /\b(carousel|slider?|slick|swiper|splide|owl|gallery|calendar|datepicker|fc|month|track|player)\b/
const PART_OF_A_TEXT = /\b(chapter|topic|section|kapitel|thema)\b/i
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
      .ground(ofList && label.startsWith('loadMore') && label.length <= 3, 0.75, 'its label says more')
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
export const NEXT_PAGE_WORDS = [...stemsOf(['next', 'loadMore']), 'right', 'pagina', 'pager'].map((stem) =>
  stem.replaceAll(' ', ''),
)

/** The control that brings a list's next rows, unless this page is the last. The nearest group that has one decides. */
export function nextPageAmong(groups: Candidate[][]): Candidate | undefined {
  for (const group of groups) {
    const all = group.map((candidate) => new Seen(candidate))
    const scores = all.map((seen) => score('next', seen, all, true).score)
    const best = Math.max(...scores)
    const candidate = group[scores.indexOf(best)]!
    if (best >= CLEAR_SCORE) return isDisabled(candidate) ? undefined : candidate
  }
  return undefined
}

/** Whether a label alone marks its control as part of a pager, as "Older", "Last page" and "Page 3" do. */
export function isPagerLabel(text: string): boolean {
  if (text.length > LONGEST_LABEL) return false
  const label = new Label(text)
  const namesPage = label.length <= 2 && label.has('page') && (label.has(...WAYS) || /^\D+ \d+$/.test(text))
  return namesPage || label.is(...WAYS)
}
