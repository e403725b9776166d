import type { Line } from './types.ts'

/** `@`, a number and two quotes. */
export const TOKENS_OF_A_LINK = 4
/** Two brackets and a word. */
export const TOKENS_OF_A_NOTE = 3
/** Past this, a text surely has more tokens than it was allowed. */
export const MOST_CHARACTERS_PER_TOKEN = 5

// No token spans two of these. A mark just before a word may be a part of it.
const PIECES = /\p{L}+|\d{1,3}|[^\s\p{L}\d]+(?!\p{L})|[\n\t]+/gu

/** A page has no tokenizer, and this errs low. */
export function leastTokensIn(text: string): number {
  return text.match(PIECES)?.length ?? 0
}

export function leastTokensOf(lines: Line[]): number {
  let tokens = 0
  let text = ''
  for (const { parts } of lines) {
    for (const part of parts) {
      if (part === null) tokens++
      else if (typeof part === 'string') text += ` ${part}`
      else {
        const { role, name, hint = '', shows = '', value = '', states } = part
        const notes = [role !== 'link', hint, shows, value, states].filter(Boolean).length
        tokens += TOKENS_OF_A_LINK + notes * TOKENS_OF_A_NOTE
        text += ` ${name} ${hint} ${shows} ${value}`
      }
    }
  }
  return tokens + leastTokensIn(text) + lines.length / 2
}
