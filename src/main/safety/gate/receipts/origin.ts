import { mark } from '../../../../shared/text/hash.ts'
import type { Effect, Entry } from '../../policy/effect.ts'
import type { ApprovalScope } from '../approval-scope.ts'

/** The input that a change comes from. At a control, it has not been given yet. */
export interface Origin {
  scope?: ApprovalScope
  effect?: Effect
  entries: Entry[]
}

/**
 * Doing the same again gives the same digest: the same control on the same page, with the same values. A form's address
 * often holds a random id, so its query counts only when nothing was entered.
 */
export function likenessOf({ effect, entries }: Origin): string | undefined {
  if (!effect) return undefined
  const { url, labels, inRow, context, heading } = effect
  const given = entries.filter(({ kind }) => kind !== 'secret' && kind !== 'search')
  const values = [...new Map(given.map(({ label, value }) => [label || value, value]))].map((pair) => pair.join('='))
  const place = values.length > 0 ? [url.split(/[?#]/, 1)[0], inRow && context] : [url, heading, inRow && context]
  return mark(JSON.stringify([place, labels[0], values.toSorted()]))
}
