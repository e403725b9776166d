import { Tally } from '../rank/ranking.ts'
import { inOtherSeries, inPager, pagination } from './pager.ts'
import type { Rule, Seen } from './rule.ts'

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
