import { onMutations } from './mutations.ts'
import type { ElementFacts } from './types.ts'

const PATTERNS = [
  ['password', /passw|\bpwd\b|passphrase|contraseña|mot de passe|senha|wachtwoord|пароль|パスワード|密码|비밀번호/i],
  ['card', /cc-(number|csc)|card.?(number|no\b|num)|credit.?card|\b(cvc|cvv|csc)\d?\b|security.?code|kartennummer/i],
  ['code', /one.?time.?(code|pass)|\b(t?otp|2fa|mfa)\b|(verification|authentication|sms).?code/i],
] as const
const TEXT_TYPES = new Set(['text', 'tel', 'number', 'password'])

// "Show password" turns the field into a text field, and its value stays a secret.
const wasPassword = new WeakSet<Node>()
onMutations((records) => {
  for (const { attributeName, oldValue, target } of records) {
    if (attributeName === 'type' && oldValue === 'password') wasPassword.add(target)
  }
})

export function secretKind(element: Element): ElementFacts['secret'] {
  if (!(element instanceof HTMLInputElement) || !TEXT_TYPES.has(element.type)) return undefined
  const { name, id, placeholder, ariaLabel, labels } = element
  const clues = [element.getAttribute('autocomplete'), name, id, placeholder, ariaLabel, labels?.[0]?.textContent]
  const text = clues.join(' ').replaceAll('_', ' ')
  const kind = PATTERNS.findLast(([, pattern]) => pattern.test(text))?.[0]
  return kind ?? (element.type === 'password' || wasPassword.has(element) ? 'password' : undefined)
}

/** An accessible name takes in the value of any field inside its label. */
export function withoutSecrets(name: string, element: Element): string {
  const sources = [element, ...((element as HTMLInputElement).labels ?? [])]
  for (const id of element.getAttribute('aria-labelledby')?.split(' ') ?? []) {
    const source = document.getElementById(id)
    if (source) sources.push(source)
  }
  let safe = name
  for (const source of sources) {
    const fields = source instanceof HTMLInputElement ? [source] : source.getElementsByTagName('input')
    for (const field of fields) if (field.value.length > 2 && secretKind(field)) safe = safe.replace(field.value, '')
  }
  return safe
}
