const STATED_PASSWORD =
  /\b(?:password|passphrase|passcode|pwd|pin)\b(?:\s+is)?(?:\s*([:=])\s*|\s+)(?:"([^"]+)"|'([^']+)'|“([^”]+)”|(\S+?)(?=[.,;]?(?:\s|$)))/gi
const URL_PASSWORD = /\/\/[^\s/:@]+:([^\s/@]+)@/g
const SHORTEST_SECRET = 4

/** The passwords that a task's text gives. A plain word after "password" is prose: "password reset". */
export function secretsIn(text: string): string[] {
  const stated = [...text.matchAll(STATED_PASSWORD)].flatMap(([whole, colon, double, single, curly, bare]) => {
    const isMarked = colon !== undefined || /\sis\s/i.test(whole)
    return double ?? single ?? curly ?? (isMarked || !/^\p{L}\p{Ll}*$/u.test(bare!) ? bare! : [])
  })
  return [...stated, ...[...text.matchAll(URL_PASSWORD)].map((match) => match[1]!)]
}

export function withoutSecrets(text: string, secrets: Iterable<string>): string {
  let safe = text
  for (const secret of secrets) {
    if (secret.length < SHORTEST_SECRET) continue
    const spellings = [
      secret,
      JSON.stringify(secret).slice(1, -1),
      new URLSearchParams({ secret }).toString().slice('secret='.length),
    ]
    for (const spelling of spellings) safe = safe.replaceAll(spelling, '••••')
  }
  return safe
}
