export type TokenCounter = (text: string) => number

const MOST_REMEMBERED = 2000

let counter: Promise<TokenCounter> | undefined

/** Counts o200k_base tokens. The vocabulary takes a moment to load, so it waits until a page is large enough to need it. */
export function tokenCounter(): Promise<TokenCounter> {
  counter ??= import('gpt-tokenizer/encoding/o200k_base').then(({ countTokens, setMergeCacheSize }) => {
    setMergeCacheSize(10_000)
    // A page may hold text such as <|endoftext|>, which is only text.
    const options = { disallowedSpecial: new Set<string>() }
    // Most lines of a snapshot were in the last one too.
    const known = new Map<string, number>()
    return (text) => {
      if (known.size > MOST_REMEMBERED) known.clear()
      const tokens = known.get(text) ?? countTokens(text, options)
      known.set(text, tokens)
      return tokens
    }
  })
  return counter
}

/** No token is shorter than a byte. */
export function mostTokens(text: string): number {
  return Buffer.byteLength(text)
}
