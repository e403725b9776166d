export interface Money {
  amount: number
  /** An ISO code, or a sign such as `$` that several currencies share. It is missing when none was named. */
  currency?: string
}

export function describeMoney({ amount, currency = '' }: Money): string {
  const digits = amount.toFixed(Number.isInteger(amount) ? 0 : 2)
  return /^\p{Sc}$/u.test(currency) ? currency + digits : `${digits} ${currency}`.trim()
}
