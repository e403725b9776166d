import { Tally } from '../rank/ranking.ts'
import type { Rule, Seen } from './rule.ts'

const PAGER = /\b(pagina\w*|pager|paging|page (nav\w*|numbers?|links?|item))\b/
const OTHER_SERIES = /\b(carousel|slider?|slick|swiper|splide|owl|gallery|calendar|datepicker|fc|month|track|player)\b/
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

const inPager = ({ setting, clues, outerClues }: Seen): boolean =>
  setting.pageNumber !== undefined || PAGER.test(`${clues} ${outerClues}`)
const inOtherSeries = ({ text, clues, outerClues }: Seen): boolean =>
  OTHER_SERIES.test(`${text.toLowerCase()} ${clues} ${outerClues}`)

function pagination(direction: 'next' | 'prev'): Rule {
  const { concept, clue, icon, arrow, far, end, step } = DIRECTIONS[direction]
  return {
    concepts: [concept],
    score(seen, all) {
      const { text, label, clues, setting, candidate } = seen
      const isPaged = inPager(seen)
      const isTitled = /^\S+( \S+)?\s?:/.test(text) || clue.test(clues) || isPaged
      const current = setting.pageNumber
      return new Tally()
        .ground(seen.says(concept) && seen.has('page'), 0.85, `its label says ${concept} page`)
        .ground(seen.is(concept), 0.75, `its label says ${concept}`)
        .ground(label.startsWith(concept) && isTitled, 0.72, `its label starts with ${concept}`)
        .ground(setting.relation === direction, 0.7, `the page names it as ${concept}`)
        .ground(clue.test(clues) && (isPaged || candidate.href), 0.68, `its attributes say ${concept}`)
        .ground(arrow.test(candidate.shows ?? text), isPaged ? 0.68 : 0.45, 'it is an arrow')
        .ground(
          !label.length && icon.test(clues) && !/double|angles/.test(clues),
          isPaged ? 0.66 : 0.3,
          'its icon is an arrow',
        )
        .ground(far.test(text) && isPaged, 0.56, 'it is a double arrow')
        .ground(
          current && /\d+/.exec(text)?.[0] === String(current + step) && label.length <= 2,
          0.42,
          `it is the ${concept} number`,
        )
        .unless(!seen.isPressable || (end.test(clues) && !label.length && !clue.test(clues)))
        .adjust(isPaged, 0.1, 'it is in a pager')
        .adjust(
          seen.is('back') && all.some((each) => inPager(each) && arrow.test(each.text)),
          -0.4,
          'the pager has an arrow of its own',
        )
        .adjust(setting.relation === direction, 0.1, 'the page links to it')
        .adjust(inOtherSeries(seen), -0.5, 'it moves a gallery or a calendar')
        .adjust(seen.submits && !isPaged, -0.3, 'it submits a form')
    },
    // A list often has one pager above it and one below.
    areAlike: (a, b) =>
      a.text === b.text &&
      !a.candidate.href &&
      a.candidate.headings[0] === b.candidate.headings[0] &&
      a.setting.pageNumber === b.setting.pageNumber &&
      a.candidate.keys.join() === b.candidate.keys.join(),
  }
}

export const MOVING_RULES = {
  pagination_next: pagination('next'),
  pagination_prev: pagination('prev'),
  next_step: {
    concepts: ['next', 'proceed', 'previous', 'back'],
    score: (seen, all) =>
      new Tally()
        .ground(seen.is('proceed', 'next'), 0.8, 'its label says to go on')
        .ground(seen.label.startsWith('proceed') || seen.says('proceed'), 0.68, 'its label says to go on')
        .ground(seen.label.startsWith('next') && seen.label.length <= 4, 0.62, 'its label says next')
        .ground(seen.isButton && /\b(next|continue)\b/.test(seen.clues), 0.55, 'its attributes say next')
        .ground(
          seen.submits && all.some((each) => each.isButton && each.sharesFormWith(seen) && each.is('previous')),
          0.52,
          'it submits a form that has a step before it',
        )
        .unless(!seen.isPressable || seen.is('previous', 'back', 'cancel'))
        .adjust(seen.isButton, 0.1, 'it is a button')
        .adjust(
          seen.setting.form?.isActive || seen.candidate.layer === 'dialog',
          0.1,
          'it is in the form or dialog in use',
        )
        .adjust(
          /shopping|reading|google|facebook|apple|github/i.test(seen.text) || seen.has('negation'),
          -0.4,
          'it leads elsewhere',
        )
        .adjust(inPager(seen), -0.2, 'it turns the pages of a list')
        .adjust(inOtherSeries(seen), -0.5, 'it moves a gallery or a calendar'),
  },
  back_navigation: {
    concepts: ['back', 'previous'],
    score(seen, all) {
      const { label, text, clues, candidate } = seen
      const isCrumb = (each: Seen): boolean =>
        /breadcrumb/.test(each.outerClues) &&
        each.candidate.role === 'link' &&
        !each.candidate.states?.includes('current')
      return new Tally()
        .ground(seen.is('back'), 0.9, 'its label says back')
        .ground(
          label.length <= 6 &&
            (label.startsWith('back') || /戻る$|돌아가기$/.test(text)) &&
            !/^returns?\b(?! to)/i.test(text),
          0.8,
          'its label says back',
        )
        .ground(!label.length && (/\b(back|arrow left)\b/.test(clues) || text === '←'), 0.65, 'its icon points back')
        .ground(
          seen.is('previous') || (label.startsWith('previous') && label.length <= 2),
          0.62,
          'its label says previous',
        )
        .ground(isCrumb(seen) && seen === all.findLast(isCrumb), 0.5, 'it is the last link of the breadcrumbs')
        .unless(!seen.isPressable || seen.has('top') || /\btop\b/.test(clues) || candidate.href?.endsWith('#top'))
        .adjust(candidate.layer === 'dialog', 0.1, 'it is in the dialog')
        .adjust(inPager(seen), -0.1, 'it turns the pages of a list')
        .adjust(inOtherSeries(seen), -0.5, 'it moves a gallery or a calendar')
    },
  },
} satisfies Record<string, Rule>
