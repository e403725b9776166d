import type { Effect } from './effect.ts'
import { leadsElsewhere } from './risk.ts'
import { commitOfLabel, isPlainlyHarmless } from './words.ts'

export const CAPTCHA_HANDOVER = 'Solve the captcha on this page'
const TYPING = { card: 'Enter the card details yourself', code: 'Enter the one-time code yourself' }
const PASSKEY =
  /\b(?:passkey|security key|touch id|face id|windows hello|toegangssleutel|llave de acceso)\b|sicherheitsschlüssel|clé de sécurité|パスキー|通行密钥|패스키/i
const DECLINES = /\b(?:skip|instead|without|lost|another|not|no|ohne|sans|sin)\b/i
const LONGEST_COMMAND = 50

/** Such a button opens the system's own prompt, which only the user can answer. */
function usesPasskey(effect: Effect): boolean {
  const { gesture, role, labels, expands } = effect
  if (gesture !== 'activate' || (role !== 'button' && role !== 'link') || expands || leadsElsewhere(effect))
    return false
  const named = labels.filter((label) => label.length <= LONGEST_COMMAND && PASSKEY.test(label))
  return named.some((label) => !DECLINES.test(label) && !isPlainlyHarmless(label) && commitOfLabel(label) !== 'delete')
}

/** What the user is told to do, if only they may take this step. */
export function handoverFor(effect: Effect): string | undefined {
  const { inCaptcha, form, secret, gesture } = effect
  if (inCaptcha || form?.hasUnsolvedCaptcha) return CAPTCHA_HANDOVER
  if (usesPasskey(effect)) return 'Use your passkey on this page'
  return gesture === 'edit' && (secret === 'card' || secret === 'code') ? TYPING[secret] : undefined
}
