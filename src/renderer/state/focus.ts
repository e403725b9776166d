import type { Notices } from '../../shared/bridge.ts'

type Field = Notices['focus']

export const FIELD_IDS: Record<Field, string> = { address: 'address-field', composer: 'composer-field' }

export function focusField(field: Field): void {
  document.getElementById(FIELD_IDS[field])?.focus()
}
