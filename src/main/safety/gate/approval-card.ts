import { hostOf } from '../../../shared/browser/addresses.ts'
import type { Fact, PauseRequest, Risk } from '../../../shared/tasks/pause.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { shownFields, type PageRequest } from '../policy/requests.ts'
import type { Effect } from '../policy/effect.ts'
import { withoutPasswordsInUrls } from '../secrets/url-secrets.ts'

const AMOUNT =
  /(?:[$€£¥₹₩]|\b(?:USD|EUR|GBP|CHF)) ?\d(?:[\d.,]*\d)?|\d(?:[\d.,]*\d)? ?(?:[€£円元]|(?:USD|EUR|GBP|CHF)\b)/g
const TOTAL = /\b(?:totale?|totaal|gesamt\w*|summe|razem)\b|итого|合計|合计|总计|합계/i
const MOST_VALUES = 12

type Card = PauseRequest & { kind: 'approval' }

/** The amount on the control, or else the one that its surroundings call the total, or else the only one. */
function amountIn({ labels, dialog, context }: Effect): string | undefined {
  const around = dialog ?? context ?? ''
  const all = new Set(around.match(AMOUNT))
  const total = around.split(TOTAL).slice(1).at(-1)?.match(AMOUNT)?.[0]
  return labels.join(' ').match(AMOUNT)?.[0] ?? total ?? (all.size === 1 ? [...all][0] : undefined)
}

/** What the user is shown. Every fact is read from the page. */
export function approvalCard(summary: string, effect: Effect, { risk, rule }: { risk: Risk; rule?: string }): Card {
  const { labels, dialog, context, form, files = [] } = effect
  const facts: [string, string | undefined | false][] = [
    ['Amount', risk === 'pay' && amountIn(effect)],
    ...files.map((file): [string, string] => ['File', file]),
    ['Also labelled', labels.slice(1).join(', ')],
    ...(form?.values ?? [])
      .slice(0, MOST_VALUES)
      .map(({ label, value }): [string, string] => [label || 'Field', value]),
    ['And', form && form.values.length > MOST_VALUES && `${form.values.length - MOST_VALUES} more fields`],
    ['The page says', clip(dialog ?? (form?.values.length ? '' : (context ?? '')), 300)],
    ['Your task says', rule],
  ]
  const stated = facts.flatMap(([label, value]): Fact[] => (value && value !== labels[0] ? [{ label, value }] : []))
  const item = effect.inRow && context?.replace(labels[0] ?? '', '').trim()
  const title = item ? `${summary} in "${clip(squash(item), 60)}"` : summary
  return { kind: 'approval', title, risk, site: hostOf(effect.url), facts: stated }
}

/** For a request that was held. `cause` is the agent's latest input. */
export function requestCard(request: PageRequest, risk: Risk, cause: string): Card {
  const { host, pathname } = new URL(request.url)
  const fields = shownFields(request)
  const facts = [
    ...fields
      .slice(0, MOST_VALUES)
      .map(([name, value]) => ({ label: clip(name, 40) || 'Content', value: clip(value, 300) })),
    ...(fields.length > MOST_VALUES ? [{ label: 'And', value: `${fields.length - MOST_VALUES} more values` }] : []),
  ]
  const title = `Let the page send ${clip(`${request.method} ${pathname}`, 120)}${cause && `, after: ${cause}`}`
  return { kind: 'approval', title, risk, site: host, facts }
}

export function visitCard(url: string, reason: string): Card {
  const facts = [
    { label: 'Address', value: clip(withoutPasswordsInUrls(url, []), 500) },
    { label: 'Why ask', value: reason },
  ]
  return { kind: 'approval', title: `Open ${hostOf(url)}`, risk: 'visit', site: '', facts }
}
