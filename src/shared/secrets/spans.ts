/** The text that replaces a secret. */
export const HIDDEN = '••••'

/** Where a secret is in a text. `shown` takes its place, if that is not just `HIDDEN`. */
export interface Span {
  start: number
  end: number
  shown?: string
}

/** Spans that overlap become one, so that no end of either stays legible. */
export function withSpansHidden(text: string, spans: Span[]): string {
  let [safe, done] = ['', 0]
  for (const { start, end, shown = HIDDEN } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= done) safe += text.slice(done, start) + shown
    done = Math.max(done, end)
  }
  return safe + text.slice(done)
}
