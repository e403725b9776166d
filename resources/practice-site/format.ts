export function dollars(cents: number): string {
  return `$${(cents / 100).toFixed(2)}`
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}
