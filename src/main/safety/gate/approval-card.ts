import { hostOf } from '../../../shared/browser/addresses.ts'
import { isSecretField } from '../../../shared/secrets/names.ts'
import type { Fact, PauseRequest, Risk } from '../../../shared/tasks/pause.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import type { Change } from '../../../shared/tasks/receipt.ts'
import type { Content } from '../policy/messages/content.ts'
import { leafOf } from '../policy/messages/fields.ts'
import { isPlumbing } from '../policy/messages/names.ts'
import { amountIn, moneyIn } from '../policy/amount.ts'
import type { Effect, Entry } from '../policy/effect.ts'

const MOST_VALUES = 12

export type Card = PauseRequest & { kind: 'approval' }

/** What the user is shown. Every fact is read from the page. */
export function approvalCard(summary: string, effect: Effect, { risk, rule }: { risk: Risk; rule?: string }): Card {
  const { labels, dialog, context, form, files = [] } = effect
  const facts: [string, string | undefined | false][] = [
    ['Amount', risk === 'pay' && amountIn(effect)?.text],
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
  return {
    kind: 'approval',
    title,
    risk,
    site: hostOf(effect.url),
    facts: stated,
    amount: risk === 'pay' ? moneyIn(effect) : undefined,
  }
}

/** For a message that was held. `input` is what the agent did to cause it. */
export function messageCard(
  { message, url, fields }: Content,
  risk: Risk,
  input: { summary: string; effect?: Effect } | undefined,
  entries: Entry[],
  rule?: string,
): Card {
  const secrets = entries.filter(({ kind }) => kind === 'secret').map(({ value }) => value)
  const meant = fields.filter(([name, value]) => value !== '' && !isPlumbing(name))
  const details = [
    { label: 'Request', value: clip(`${message.method} ${url.host}${url.pathname}`, 120) },
    ...meant.slice(0, MOST_VALUES).map(([name, value]) => ({
      label: clip(leafOf(name), 40) || 'Content',
      value: isSecretField(leafOf(name), value) || secrets.includes(value) ? '(hidden)' : clip(value, 300),
    })),
    ...(meant.length > MOST_VALUES ? [{ label: 'And', value: `${meant.length - MOST_VALUES} more values` }] : []),
  ]
  const card = input?.effect && approvalCard(input.summary, input.effect, { risk, rule })
  const title = input?.summary ?? 'Let the page make a change'
  const asked = rule ? [{ label: 'Your task says', value: rule }] : []
  const facts = card?.facts.length && input?.effect?.form ? card.facts : [...details.slice(1), ...asked]
  return { kind: 'approval', title, risk, ...card, facts, site: url.host, details }
}

/** What a receipt says of the change on a card. */
export function changeOn({ risk, site, title, amount }: Card): Change {
  return { kind: risk === 'visit' || risk === 'requested' ? 'submit' : risk, site, summary: title, amount }
}

export function visitCard(url: string, reason: string): Card {
  const facts = [
    { label: 'Address', value: clip(url, 500) },
    { label: 'Why ask', value: reason },
  ]
  return { kind: 'approval', title: `Open ${hostOf(url)}`, risk: 'visit', site: '', facts }
}
