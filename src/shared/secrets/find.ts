import { secretParametersIn } from './addresses.ts'
import { cardNumbersIn } from './card-numbers.ts'
import { placesOf, type KnownSecret } from './known.ts'
import { withSpansHidden, type Span } from './spans.ts'

/** Where a text shows a card number, an address's secret, or one of `known`. */
export function secretSpans(text: string, known: KnownSecret[] = []): Span[] {
  const places = known.flatMap((secret) => placesOf(secret, text))
  return [...secretParametersIn(text, known), ...cardNumbersIn(text), ...places]
}

/** A page's text without the secrets that show themselves to be one. */
export function withoutEvidentSecrets(text: string): string {
  return withSpansHidden(text, secretSpans(text))
}

export function holdsSecret(text: string, known: KnownSecret[] = []): boolean {
  return secretSpans(text, known).length > 0
}
