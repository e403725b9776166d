import { labelsOf } from './labels.ts'
import { onMutations } from '../../watch/mutations.ts'
import { fewIn } from '../tree.ts'
import type { ElementFacts } from '../../types.ts'

const PATTERNS = [
  ['password', /passw|\bpwd\b|passphrase|contraseña|mot de passe|senha|wachtwoord|пароль|パスワード|密码|비밀번호/i],
  [
    'card',
    /cc-(number|csc)|card.?(number|no\b|num)|credit.?card|\b(cvc|cvv|csc)\d?\b|security.?code|kartennummer|kaartnummer|numéro de (la )?carte|cryptogramme|número de (la )?tarjeta|número do cartão|numero (della |di )?carta|numer karty|номер карты|カード番号|セキュリティコード|卡号|카드 ?번호/i,
  ],
  [
    'code',
    /one.?time.?(code|pass)|\b(t?otp|2fa|mfa)\b|(verification|authentication|sms).?code|bestätigungscode|einmal(code|passwort)|verificatiecode|code de vérification|código de verifica|codice di verifica|kod (weryfikacyjny|sms)|код (подтверждения|из (sms|смс))|[認確][証認]コード|ワンタイム|验证码|인증 ?(번호|코드)/i,
  ],
] as const
const TEXT_TYPES = new Set(['text', 'tel', 'number', 'password'])

// "Show password" turns the field into a text field, and its value stays a secret.
const wasPassword = new WeakSet<Node>()
onMutations((records) => {
  for (const { attributeName, oldValue, target, removedNodes } of records) {
    if (attributeName === 'type' && oldValue === 'password') wasPassword.add(target)
    // Some pages swap in a new field instead.
    for (const old of removedNodes) {
      if (!(old instanceof HTMLInputElement) || old.type !== 'password' || !old.value) continue
      for (const field of (target as Element).querySelectorAll('input'))
        if (field.value === old.value) wasPassword.add(field)
    }
  }
})

/** One of a row of boxes that each take a digit of a code. */
function isCodeBox(field: HTMLInputElement): boolean {
  if (field.maxLength !== 1 || (field.inputMode !== 'numeric' && field.type !== 'tel')) return false
  const boxes = field.parentElement?.closest(':has(input ~ input, * + * input)')?.querySelectorAll('[maxlength="1"]')
  return boxes !== undefined && boxes.length >= 4 && boxes.length <= 8
}

function isMasked(field: HTMLInputElement): boolean {
  const mask = getComputedStyle(field).getPropertyValue('-webkit-text-security')
  return field.type === 'password' || wasPassword.has(field) || (mask !== 'none' && mask !== '')
}

export function secretKind(element: Element): ElementFacts['secret'] {
  if (!(element instanceof HTMLInputElement) || !TEXT_TYPES.has(element.type)) return undefined
  const { name, id, placeholder, ariaLabel } = element
  const clues = [
    element.getAttribute('autocomplete'),
    name,
    id,
    placeholder,
    ariaLabel,
    labelsOf(element)[0]?.textContent,
  ]
  const text = clues.join(' ').replaceAll('_', ' ')
  const kind = PATTERNS.findLast(([, pattern]) => pattern.test(text))?.[0]
  return kind ?? (isCodeBox(element) ? 'code' : isMasked(element) ? 'password' : undefined)
}

/** An accessible name takes in the value of any field inside its label. */
export function withoutSecrets(name: string, element: Element): string {
  const sources = [element, ...labelsOf(element)]
  for (const id of element.getAttribute('aria-labelledby')?.split(' ') ?? []) {
    const source = document.getElementById(id)
    if (source) sources.push(source)
  }
  let safe = name
  for (const source of sources) {
    const fields = source instanceof HTMLInputElement ? [source] : fewIn<HTMLInputElement>(source, 'input')
    for (const field of fields) if (field.value.length > 2 && secretKind(field)) safe = safe.replace(field.value, '')
  }
  return safe
}
