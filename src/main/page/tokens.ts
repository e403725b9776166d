export type TokenCounter = (text: string) => number

let counter: Promise<TokenCounter> | undefined

/** Counts o200k_base tokens. The vocabulary takes a moment to load, so it waits until a page is large enough to need it. */
export function tokenCounter(): Promise<TokenCounter> {
  counter ??= import('gpt-tokenizer/encoding/o200k_base').then(({ countTokens, setMergeCacheSize }) => {
    setMergeCacheSize(10_000)
    // A page may hold text such as <|endoftext|>, which is only text.
    const options = { disallowedSpecial: new Set<string>() }
    return (text) => countTokens(text, options)
  })
  return counter
}

/** No token is shorter than a byte. */
export function mostTokens(text: string): number {
  return Buffer.byteLength(text)
}
