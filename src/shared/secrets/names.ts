// What a secret is called: on a label, in a question, and by programmers.

export type SecretKind = 'password' | 'card' | 'code'

/** The source of a pattern for the word "password", in the languages that Errand reads. */
export const PASSWORD_WORD = String.raw`(?:\b(?:password|passphrase|passcode|passwd|pwd|pin|passwort|kennwort|wachtwoord|mot de passe|contraseña|senha)\b|\bhasło|пароль|パスワード|密码|비밀번호)`
/** The same for what a program signs in with. */
export const KEY_WORD = String.raw`(?:(?<![a-z])(?:(?:api|access|secret|private|licen[sc]e)[ _-]?key|token|secret|bearer)\b|api-schlüssel|clé (?:d')?api|APIキー|密钥|токен)`

const FIELD_KINDS: [SecretKind, RegExp][] = [
  [
    'password',
    /passw|\bpwd\b|passphrase|kennwort|contraseña|mot de passe|senha|wachtwoord|hasło|пароль|パスワード|密码|비밀번호/i,
  ],
  [
    'card',
    /cc.?(num|csc)|card.?(number|no\b|num)|credit.?card|\b(cvc|cvv|csc)\d?\b|security.?code|kartennummer|kaartnummer|numéro de (la )?carte|cryptogramme|número de (la )?tarjeta|número do cartão|numero (della |di )?carta|numer karty|номер карты|カード番号|セキュリティコード|卡号|카드 ?번호/i,
  ],
  [
    'code',
    /one.?time.?(code|pass)|\b(t?otp|2fa|mfa)\b|(verification|authentication|sms).?code|bestätigungscode|einmal(code|passwort)|verificatiecode|code de vérification|código de verifica|codice di verifica|kod (weryfikacyjny|sms)|код (подтверждения|из (sms|смс))|[認確][証認]コード|ワンタイム|验证码|인증 ?(번호|코드)/i,
  ],
]
const OTHER_SECRETS = /passcode|\bpin\b|secret(?!ar)|api.?key|\btoken\b/i

// These match the words of a programmer's name, by how it ends: `user[password]` is one, and `password_hint` is not.
const PASSWORD_NAME =
  /(^| )((\w*passw(or)?d|pwd|passphrase|passcode)( ?\d| confirm\w*| again)?)$|^(\w+ )?(pw|pin)$|^((user|new|old|login) )?pass ?\d?$/
const CREDENTIAL_NAME =
  /(^| )((access|id|refresh|auth|oauth|api|bearer|session|security|private|reset) ?token|(api|access|secret|private|subscription) ?key|client ?secret|assertion|saml ?response|jwt|cv[cv]|t?otp)$/
const LIKELY_NAME = /(^| )(token|secret|signature|sig|hmac|credentials?|auth|authorization)$/
const POSSIBLE_NAME = /^(key|code|ticket|sid|session|(j|php)?sess(ion)? ?id)$/
/** A place in a list is no secret, although it is called a token. */
const CURSOR_NAME = /\b(page|next|prev\w*|continuation|pagination|cursor|sync|skip|delta) ?token$/
const PLACEHOLDER = /^(\{|%7B|\$[A-Z{]|[A-Z_]*_(KEY|TOKEN|SECRET|PASSWORD)(_HERE)?$)/

function wordsOf(name: string): string {
  return name
    .replace(/%5[bd]/gi, ' ')
    .replace(/(?<=[a-z])(?=[A-Z])|[^\p{L}\d]+/gu, ' ')
    .trim()
    .toLowerCase()
}

/** The kind of secret that a page's field takes, from its label, name and like clues. */
export function kindOfField(clues: string): SecretKind | undefined {
  const text = clues.replaceAll('_', ' ')
  return FIELD_KINDS.findLast(([, pattern]) => pattern.test(text))?.[0]
}

/** Whether a question or a label is about a value that must not be kept. */
export function namesSecret(text: string): boolean {
  // "Which credit card?" asks for no number.
  return OTHER_SECRETS.test(text) || kindOfField(text.replace(/credit/gi, '')) !== undefined
}

/** A wider guess, for when only a field's name is known and a wrong yes costs little. */
export function mayNameSecret(name: string): boolean {
  return namesSecret(name) || /\b(card|code|key)\b/i.test(name)
}

export function isPasswordName(name: string): boolean {
  return PASSWORD_NAME.test(wordsOf(name))
}

/** Whether a text has the look of a generated key: one run of at least `length` characters, letters and digits among them. */
export function looksGenerated(value: string, length = 8): boolean {
  return value.length >= length && /^\S*$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value)
}

/**
 * Whether a named value is a secret: a parameter of an address, a field of a request, or a fact on a card. The vaguer
 * the name, the more the value must look the part, so `token=ETH` and `code=SPRING10` are none.
 */
export function isSecretField(name: string, value: string): boolean {
  if (value === '' || PLACEHOLDER.test(value)) return false
  const words = wordsOf(name)
  if (PASSWORD_NAME.test(words) || CREDENTIAL_NAME.test(words)) return true
  if (LIKELY_NAME.test(words)) return /^\S{8,}$/.test(value) && !CURSOR_NAME.test(words)
  return POSSIBLE_NAME.test(words) && looksGenerated(value, 16)
}
