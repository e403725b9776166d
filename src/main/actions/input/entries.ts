// What a click or a key puts into a page, which the gate remembers until the page is left.
import { isCardNumber, namesOtherNumber } from '../../../shared/secrets/card-numbers.ts'
import { isSecretField, looksGenerated } from '../../../shared/secrets/names.ts'
import type { Target } from '../../page/locate/target.ts'
import { onlyReads } from '../../safety/policy/commands.ts'
import type { Effect, Entry } from '../../safety/policy/effect.ts'

export const SUGGESTION_PATIENCE_MS = 1000
const TICKED_ROLES = new Set(['checkbox', 'switch', 'radio'])

/** For text that goes into the field that `effect` describes. */
export function typedEntry({ role, labels, secret }: Effect, value: string): Entry {
  const isSearch = role === 'searchbox' || labels.some(onlyReads)
  return { kind: secret ? 'secret' : isSearch ? 'search' : 'text', label: labels[0] ?? '', value }
}

/** A card number is one in whatever field it goes, unless the field is for another kind of number. */
function kindOfValue({ role, labels }: Effect, text: string): Effect['secret'] {
  return isCardNumber(text) && role !== 'searchbox' && !labels.some(namesOtherNumber) ? 'card' : undefined
}

function isKey({ labels }: Effect, text: string): boolean {
  return looksGenerated(text) && labels.some((label) => isSecretField(label, text))
}

/** The effect of text that goes into `field`, and the text again if it must stay out of logs. */
export function enteringText(field: Effect, text: string): { effect: Effect & { entry: Entry }; secret?: string } {
  const effect = { ...field, secret: field.secret ?? kindOfValue(field, text) }
  const isSecret = effect.secret !== undefined || isKey(field, text)
  // A field's label says what goes into it, not what happens.
  return { effect: { ...effect, labels: [], entry: typedEntry(effect, text) }, secret: isSecret ? text : undefined }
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
