import { isLoginHandle } from '../../../shared/browser/login.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { caseless } from '../../../shared/text/words.ts'
import { formatDay } from './day-formats.ts'
import { relativeDay, writtenDay } from './days.ts'

export interface Placeholder {
  /** A parameter's name, or a relative day. */
  name: string
  /** Set for a date. */
  format?: string
}

export type Values = Record<string, string>

const BODY = '[\\p{L}\\p{N}][^{}"\\n]{0,99}'
const PLACEHOLDER = new RegExp(`\\{\\{(${BODY})\\}\\}|\\{(${BODY})\\}`, 'gu')

export function nameOf(written: string): string {
  return caseless(squash(written))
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

/** Doubled braces stand for themselves. */
export function literal(text: string): string {
  return text.replace(new RegExp(`\\{${BODY}\\}`, 'gu'), '{$&}')
}

export function withoutPlaceholders(text: string, filler = ''): string {
  return text.replace(/\{[^{}]*\}/g, filler)
}

export function ownValue(values: Values, name: string): string | undefined {
  return Object.hasOwn(values, name) ? values[name] : undefined
}

/** Throws, in words for the user, when the value is missing or is not the date that it should be. */
export function valueOf({ name, format }: Placeholder, values: Values, now: Date): string {
  const value = isDay(name) ? name : ownValue(values, name)
  if (value === undefined) throw new Error(`The parameter "${name}" has no value.`)
  if (!format || value === '') return value
  const day = relativeDay(value, now) ?? writtenDay(value)
  if (day) return formatDay(day, format)
  throw new Error(
    `"${clip(value, 40)}" is not a clear date for "${name}". Write it as year-month-day, or as words such as "yesterday".`,
  )
}

/** Each value goes in once, so braces in a value stay as they are. */
export function replacePlaceholders(text: string, replace: (placeholder: Placeholder, at: number) => string): string {
  return text.replace(PLACEHOLDER, (whole, doubled: string | undefined, body: string, at: number) => {
    if (doubled === undefined) return replace(read(body), at)
    return isLoginHandle(whole) ? whole : `{${doubled}}`
  })
}

/** Fills every text in a parsed step. In an address, a value stays one part of it, unless it is the beginning. */
export function filled<Parsed>(parsed: Parsed, values: Values, now: Date): Parsed {
  return JSON.parse(JSON.stringify(parsed), (key, item: unknown) => {
    if (typeof item !== 'string') return item
    return replacePlaceholders(item, (placeholder, at) => {
      const value = valueOf(placeholder, values, now)
      return key === 'url' && at > 0 ? encodeURIComponent(value.toWellFormed()) : value
    })
  }) as Parsed
}
