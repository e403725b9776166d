import { siteOf } from '../../shared/addresses.ts'
import type { Fact, PauseRequest, Risk } from '../../shared/pause.ts'
import { clip } from '../../shared/text.ts'
import type { Effect } from '../policy/effect.ts'

const AMOUNT =
  /(?:[$€£¥₹₩]|\b(?:USD|EUR|GBP|CHF)) ?\d(?:[\d.,]*\d)?|\d(?:[\d.,]*\d)? ?(?:[€£円元]|(?:USD|EUR|GBP|CHF)\b)/g
const MOST_VALUES = 12

/** The amount on the control, or else the one that its surroundings call the total, or else the only one. */
function amountIn({ labels, dialog, context }: Effect): string | undefined {
  const around = dialog ?? context ?? ''
  const all = new Set(around.match(AMOUNT))
  const total = around
    .split(/\btotal\b/i)
    .slice(1)
    .at(-1)
    ?.match(AMOUNT)?.[0]
  return labels.join(' ').match(AMOUNT)?.[0] ?? total ?? (all.size === 1 ? [...all][0] : undefined)
}

/** What the user is shown. Every fact is read from the page. */
export function approvalCard(
  title: string,
  effect: Effect,
  { risk, rule }: { risk: Risk; rule?: string },
): PauseRequest & { kind: 'approval' } {
  const { labels, dialog, context, form } = effect
  const facts: [string, string | undefined | false][] = [
    ['Amount', risk === 'pay' && amountIn(effect)],
    ['Also labelled', labels.slice(1).join(', ')],
    ...(form?.values ?? [])
      .slice(0, MOST_VALUES)
      .map(({ label, value }): [string, string] => [label || 'Field', value]),
    ['And', form && form.values.length > MOST_VALUES && `${form.values.length - MOST_VALUES} more fields`],
    ['The page says', clip(dialog ?? (form?.values.length ? '' : (context ?? '')), 300)],
    ['Your task says', rule],
  ]
  const stated = facts.flatMap(([label, value]): Fact[] => (value && value !== labels[0] ? [{ label, value }] : []))
  return { kind: 'approval', title, risk, site: siteOf(effect.url), facts: stated }
}
