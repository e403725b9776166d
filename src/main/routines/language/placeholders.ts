import { isLoginHandle } from '../../../shared/browser/login.ts'
import { formatDay } from '../../../shared/text/dates/formats.ts'
import { readDay, relativeDay } from '../../../shared/text/dates/relative.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { caseless } from '../../../shared/text/words.ts'

export interface Placeholder {
  /** A parameter's name, or a relative day. */
  name: string
  /** The format to write the value in. Only a date has one. */
  format?: string
}

export type Values = Record<string, string>

const BODY = '[\\p{L}\\p{N}][^{}"\\n]{0,99}'
const PLACEHOLDER = new RegExp(`\\{\\{(${BODY})\\}\\}|\\{(${BODY})\\}`, 'gu')

export function nameOf(written: string): string {
  return caseless(squash(written))
}

/** The loop and the column that a name such as `row's total` speaks of. */
export function loopValueOf(name: string): { kind: 'rows' | 'links'; column: string } | undefined {
  const [, noun, column] = /^(row|item|link)['’]s (.+)$/.exec(name) ?? []
  return column ? { kind: noun === 'link' ? 'links' : 'rows', column } : undefined
}

export function isDay(name: string): boolean {
  return relativeDay(name, new Date()) !== undefined
}

function read(body: string): Placeholder {
  const [, written, format] = /^(.*?)(?: as (.+))?$/.exec(squash(body))!
  const name = nameOf(written!)
  return { name, format: format ?? (isDay(name) ? 'YYYY-MM-DD' : undefined) }
}

export function placeholdersIn(text: string): Placeholder[] {
  return [...text.matchAll(PLACEHOLDER)].flatMap(([, , body]) => (body ? [read(body)] : []))
}

/** The placeholders anywhere in a parsed step. */
export function placeholdersOf(parsed: object): Placeholder[] {
  const found: Placeholder[] = []
  JSON.stringify(parsed, (_, item: unknown) => {
    if (typeof item === 'string') found.push(...placeholdersIn(item))
    return item
  })
  return found
}

/** Doubles the braces of anything that looks like a placeholder, so that it stays plain text. */
export function literal(text: string): string {
  return text.replace(new RegExp(`\\{${BODY}\\}`, 'gu'), '{$&}')
}

export function withoutPlaceholders(text: string, filler = ''): string {
  return text.replace(/\{[^{}]*\}/g, filler)
}

export function ownValue(values: Values, name: string): string | undefined {
  return Object.hasOwn(values, name) ? values[name] : undefined
}

/** Throws an error for the user when the value is missing or is not the date that it should be. */
export function valueOf({ name, format }: Placeholder, values: Values, now: Date): string {
  const value = isDay(name) ? name : ownValue(values, name)
  if (value === undefined) throw new Error(`The parameter "${name}" has no value.`)
  if (!format || value === '') return value
  const day = readDay(value, now)
  if (day) return formatDay(day, format)
  throw new Error(
    `"${clip(value, 40)}" is not a clear date for "${name}". Write it as year-month-day, or as words such as "yesterday".`,
  )
}

/** Replaces in a single pass, so braces inside a value are not read as placeholders. */
export function replacePlaceholders(text: string, replace: (placeholder: Placeholder, at: number) => string): string {
  return text.replace(PLACEHOLDER, (whole, doubled: string | undefined, body: string, at: number) => {
    if (doubled === undefined) return replace(read(body), at)
    return isLoginHandle(whole) ? whole : `{${doubled}}`
  })
}

/** Spells each placeholder's name in its usual way, or as `renamed` has it. */
export function withNames(text: string, renamed: Map<string, string>): string {
  return text.replace(PLACEHOLDER, (whole, _, body: string | undefined) => {
    if (body === undefined) return whole
    const { name, format } = read(body)
    return `{${renamed.get(name) ?? name}${format && body.includes(' as ') ? ` as ${format}` : ''}}`
  })
}

/** Fills every text in a parsed step. A value in an address is URL-encoded, unless the address begins with it. */
export function filled<Parsed>(parsed: Parsed, values: Values, now: Date): Parsed {
  return JSON.parse(JSON.stringify(parsed), (key, item: unknown) => {
    if (typeof item !== 'string') return item
    const text = replacePlaceholders(item, (placeholder, at) => {
      const value = valueOf(placeholder, values, now)
      return key === 'url' && at > 0 ? encodeURIComponent(value.toWellFormed()) : value
    })
    if (!['name', 'row', 'under'].includes(key)) return text
    // A query without these words would fit other elements.
    if (!text.trim()) throw new Error(`${item} is empty, so the step does not say which element it means.`)
    return squash(text)
  }) as Parsed
}
