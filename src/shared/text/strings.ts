export function squash(text: string | null | undefined): string {
  return text ? text.trim().replace(/\s{2,}|[^\S ]/g, ' ') : ''
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`
}

/** Such as "1st" and "12th". */
export function nth(number: number): string {
  return `${number}${(Math.floor(number / 10) % 10 !== 1 && ['th', 'st', 'nd', 'rd'][number % 10]) || 'th'}`
}

/** `RegExp.escape`, which Node 20 lacks. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
