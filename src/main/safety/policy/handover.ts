import { Label } from '../../../shared/lang/label.ts'
import type { Effect } from './effect.ts'
import { leadsElsewhere } from './kind.ts'
import { commitOfLabel, isPlainlyHarmless } from './commands.ts'

export const CAPTCHA_HANDOVER = 'Solve the captcha on this page'
/** A page that only looks like a captcha must not hold a routine for ever. */
export const MOST_CAPTCHA_HANDOVERS = 3
export const PASSKEY_HANDOVER = 'Use your passkey on this page'
const TYPING = { card: 'Enter the card details yourself', code: 'Enter the one-time code yourself' }
const LONGEST_COMMAND = 50

/** A button that uses a passkey opens the system's own prompt, which only the user can answer. */
function usesPasskey(effect: Effect): boolean {
  const { gesture, role, labels, purpose } = effect
  if (
    gesture !== 'activate' ||
    (role !== 'button' && role !== 'link') ||
    purpose === 'opener' ||
    leadsElsewhere(effect)
  )
    return false
  return labels.some((text) => {
    if (text.length > LONGEST_COMMAND) return false
    const label = new Label(text)
    if (!label.has('passkey') || label.has('instead', 'later', 'reject', 'forgot')) return false
    return !isPlainlyHarmless(text) && commitOfLabel(text) !== 'delete'
  })
}

/** What the user is told to do, if only they may take this step. */
export function handoverFor(effect: Effect): string | undefined {
  const { inCaptcha, form, secret, gesture } = effect
  if (inCaptcha || form?.hasUnsolvedCaptcha) return CAPTCHA_HANDOVER
  if (usesPasskey(effect)) return PASSKEY_HANDOVER
  return gesture === 'edit' && (secret === 'card' || secret === 'code') ? TYPING[secret] : undefined
}
