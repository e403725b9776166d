// What a click or a key puts into a page, which the gate remembers until the page is left.
import type { Target } from '../../page/locate/target.ts'
import { onlyReads } from '../../safety/policy/commands.ts'
import type { Effect, Entry } from '../../safety/policy/effect.ts'

const TICKED_ROLES = new Set(['checkbox', 'switch', 'radio'])

/** For text that goes into the field that `effect` describes. */
export function typedEntry({ role, labels, secret }: Effect, value: string): Entry {
  const isSearch = role === 'searchbox' || labels.some(onlyReads)
  return { kind: secret ? 'secret' : isSearch ? 'search' : 'text', label: labels[0] ?? '', value }
}

export function tickEntry({ labels }: Effect, isTicked: boolean): Entry {
  return { kind: 'tick', label: labels[0] ?? '', value: isTicked ? 'yes' : 'no' }
}

/** The effect of a click or of the space bar, with its entry if it ticks a box. */
export async function withTick(target: Target, effect: Effect): Promise<Effect> {
  if (!TICKED_ROLES.has(effect.role ?? '')) return effect
  const { checked } = await target.call('fieldState')
  return { ...effect, entry: tickEntry(effect, effect.role === 'radio' || checked !== true) }
}
