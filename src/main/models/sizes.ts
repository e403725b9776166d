/** What a laptop's memory and speed allow. */
export const LAPTOP_CONTEXT_TOKENS = 8192

const MOST_REPLY_TOKENS = 8192
/** Every turn pays for the whole prompt again, so a longer one is compacted even where it would fit. */
const MOST_PROMPT_TOKENS = 64_000

export function replyTokensOf(contextTokens: number): number {
  return Math.min(Math.floor(contextTokens / 4), MOST_REPLY_TOKENS)
}

export function promptTokensOf(contextTokens: number): number {
  return Math.min(contextTokens - replyTokensOf(contextTokens), MOST_PROMPT_TOKENS)
}
