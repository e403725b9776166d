// What the user has told Errand about themselves, for filling in forms.
import { z } from 'zod'
import { holdsSecret } from '../secrets/find.ts'
import { namesSecret } from '../secrets/names.ts'
import { secretsIn } from '../secrets/stated.ts'

export const MOST_DETAILS = 100

export const DETAIL_WORDS = {
  name: 'Name',
  email: 'Email',
  phone: 'Phone',
  street: 'Street',
  city: 'City',
  region: 'State or region',
  postcode: 'Postal code',
  country: 'Country',
  company: 'Company',
  birthday: 'Date of birth',
  preference: 'Preference',
}

export type DetailKind = keyof typeof DETAIL_WORDS

export const newDetail = z.object({
  kind: z.enum(Object.keys(DETAIL_WORDS) as DetailKind[]),
  /** Tells two of a kind apart, as "Work" does. For a preference, it is what a form calls it. */
  label: z.string().trim().max(60, 'Keep the label to 60 characters.'),
  value: z.string().trim().min(1, 'Give the value.').max(300, 'Keep the value to 300 characters.'),
})

export type NewDetail = z.infer<typeof newDetail>

export interface Detail extends NewDetail {
  id: string
}

/** Such as "Email (Work)". */
export function titleOf({ kind, label }: NewDetail): string {
  if (kind === 'preference') return label
  return label ? `${DETAIL_WORDS[kind]} (${label})` : DETAIL_WORDS[kind]
}

/** Why the detail cannot be kept, if it cannot. */
export function problemWith({ kind, label, value }: NewDetail): string | undefined {
  if (kind === 'preference' && !label) return 'Say what the preference is about, such as "Seat".'
  if (namesSecret(label) || holdsSecret(`${label} ${value}`) || secretsIn(`${label} ${value}`).length > 0)
    return 'Passwords, keys and card numbers are not kept here. Save a password under Logins.'
  return undefined
}
