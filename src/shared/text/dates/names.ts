// The names of months and weekdays. Those of other languages come from Intl, so no locale data is bundled.

export const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday']
/** A pattern for an English month's name, full or short. */
export const MONTH =
  'Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?'
/** Matches a word that may be part of an English date, such as "3rd", "Tue," or "Sept.". */
export const DATE_WORD = new RegExp(
  `^(\\d+(st|nd|rd|th)|${WEEKDAYS.map((name) => `${name}|${name.slice(0, 3)}`).join('|')}|Tues|Thurs|Febr|${MONTH})[.,]?$`,
)

const LOCALES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'nb', 'pl', 'cs', 'ru', 'uk', 'tr']
const WHOLE_MONTH = new RegExp(`^(?:${MONTH})$`, 'i')

// Formatters are kept, because making one takes a millisecond.
const formatters = new Map<string, Intl.DateTimeFormat>()
let foreignMonths: Map<string, number> | undefined

/** The name of the day's month or weekday. */
export function nameIn(locale: string, part: 'month' | 'weekday', length: 'long' | 'short', day: Date): string {
  const key = locale + part + length
  // With a day beside it, a month's name takes the grammatical case that it has in a date.
  if (!formatters.has(key))
    formatters.set(key, new Intl.DateTimeFormat(locale, { day: 'numeric', timeZone: 'UTC', [part]: length }))
  const parts = formatters.get(key)!.formatToParts(Date.UTC(day.getFullYear(), day.getMonth(), day.getDate()))
  return parts.find(({ type }) => type === part)!.value
}

function monthsIn(locale: string, length: 'long' | 'short'): [name: string, month: number][] {
  const names = Array.from({ length: 12 }, (_, index) => nameIn(locale, 'month', length, new Date(2000, index)))
  return names.map((name, index) => [name.toLowerCase().replace('.', ''), index + 1])
}

/** The number, from 1 to 12, of the month that a word names in any of the known languages. */
export function monthNamed(name: string, hasYear: boolean): number | undefined {
  // Without a year, "3 may", "3 set" and "2 ago" are more likely ordinary English.
  if (name === 'may' && !hasYear) return undefined
  if (WHOLE_MONTH.test(name))
    return 'janfebmaraprmayjunjulaugsepoctnovdec'.indexOf(name.slice(0, 3).toLowerCase()) / 3 + 1
  if (name.length < (hasYear ? 3 : 4) && !/^mai$/i.test(name)) return undefined
  foreignMonths ??= new Map(LOCALES.flatMap((locale) => [...monthsIn(locale, 'short'), ...monthsIn(locale, 'long')]))
  return foreignMonths.get(name.toLowerCase())
}
