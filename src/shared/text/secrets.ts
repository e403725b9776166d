const NAME = String.raw`(?:\b(?:password|passphrase|passcode|pwd|pin|passwort|kennwort|wachtwoord|mot de passe|contraseña|senha|hasło)\b|пароль|パスワード|密码|비밀번호)`
const IS = String.raw`\s+(?:is|ist|lautet|est|es|é|è)(?=\s)|[は是는]`
const VALUE = String.raw`(?:"(?<double>[^"]+)"|'(?<single>[^']+)'|[“「](?<curly>[^”」]+)[”」]|(?<bare>[^\s，。、]+?)(?=[.,;]?(?:[\s，。、]|$)|です|입니다))`
const STATED = new RegExp(String.raw`${NAME}(?:(?<mark>(?:${IS})?\s*[:：=]|${IS})\s*|\s+)${VALUE}`, 'gi')
/** The ways in which a routine's step gives a password: `Type "hunter2" into Password`, `Fill Password with hunter2`. */
const TYPED = [
  String.raw`\b(?:type|enter) ${VALUE} in(?:to)? (?:the )?["“]?(?:\w+ )?${NAME}`,
  String.raw`\bfill (?:in )?(?:the )?["“]?(?:\w+ )?${NAME}["”]?(?: field)? with ${VALUE}`,
].map((pattern) => new RegExp(pattern, 'gi'))
const SECRET_WORDS =
  /pass(word|phrase|code|wort)|\bpin\b|secret(?!ar)|\b(cv[cv]|otp|2fa)\b|(card|security|verification|one.time) (number|code)|api.?key|\btoken\b|contraseña|mot de passe|kennwort|senha|wachtwoord|hasło|пароль|パスワード|密码|비밀번호/i
const PLACEHOLDER = /^\{.*\}$/
const URL_PASSWORD = /\/\/[^\s/:@]+:([^\s/@]+)@/g
const SHORTEST_SECRET = 4
/** The text that replaces a secret. */
export const HIDDEN = '••••'

/** Whether a question, a field's label or a parameter's name is about a value that must not be kept. */
export function namesSecret(text: string): boolean {
  return SECRET_WORDS.test(text)
}

/** The passwords that a task's text gives. A plain word after "password" is prose: "password reset". */
export function secretsIn(text: string): string[] {
  const valueOf = ({ groups = {} }: RegExpMatchArray): string =>
    groups.double ?? groups.single ?? groups.curly ?? groups.bare!
  const isProse = ({ groups: { mark, bare } = {} }: RegExpMatchArray): boolean =>
    !mark && /^\p{L}[\p{Ll}\p{Lo}]*$/u.test(bare ?? '')
  const stated = [...text.matchAll(STATED)].filter((match) => !isProse(match))
  const typed = TYPED.flatMap((pattern) => [...text.matchAll(pattern)])
  const given = [...stated, ...typed].map(valueOf).filter((value) => !PLACEHOLDER.test(value))
  return [...given, ...[...text.matchAll(URL_PASSWORD)].map((match) => match[1]!)]
}

/** A secret as it is written, and as JSON, a form, a script and an address's password part encode it. */
function spellingsOf(secret: string): string[] {
  const inForm = new URLSearchParams({ secret }).toString().slice('secret='.length)
  // A form's encoding has replaced any half of a surrogate pair, on which encodeURIComponent throws.
  const byScript = encodeURIComponent(new URLSearchParams(`secret=${inForm}`).get('secret')!)
  const { password } = Object.assign(new URL('http://host'), { password: secret })
  return [secret, JSON.stringify(secret).slice(1, -1), inForm, byScript, password]
}

export function withoutSecrets(text: string, secrets: Iterable<string>): string {
  let safe = text
  const spellings = [...secrets].filter(({ length }) => length >= SHORTEST_SECRET).flatMap(spellingsOf)
  // Longest first, or a secret that begins with another would keep its end.
  for (const spelling of spellings.toSorted((a, b) => b.length - a.length)) safe = safe.replaceAll(spelling, HIDDEN)
  return safe
}
