// Tells whether what the user approved is still what the page shows.
import { isDeepStrictEqual } from 'node:util'
import type { Risk } from '../../../shared/tasks/pause.ts'
import { amountsIn } from '../policy/amount.ts'
import type { Source } from './cards/proposal.ts'

const HOUR = String.raw`h|hrs?|hours?|std|stunden?|heures?|horas?|ore|uur|godz|час\p{L}*|時間|小时|시간`
const MINUTE = String.raw`m|min\p{L}*|мин\p{L}*|dakika|分钟?|분`
const SECOND = String.raw`s|se[ckg]s?|se[ckg][ou]nd\p{L}*|сек\p{L}*|saniye|秒|초`
const PART = String.raw`(\d+) ?(?:(${HOUR})|(${MINUTE})|${SECOND})(?![a-zа-я])`
const PARTS = new RegExp(PART, 'giu')
const TIME = new RegExp(String.raw`\d{1,2}(?::\d\d){1,2}|${PART}(?: ?${PART})*`, 'giu')
const SLACK_SECONDS = 3

/** Each way to read a time, in seconds, with the smallest step that it shows. "10:30" may count minutes or seconds. */
function readingsOf(time: string): { seconds: number; step: number }[] {
  if (time.includes(':')) {
    const parts = time.split(':').map(Number)
    const count = parts.reduce((sum, part) => sum * 60 + part)
    return (parts.length === 2 ? [1, 60] : [1]).map((step) => ({ seconds: count * step, step }))
  }
  const parts = [...time.matchAll(PARTS)].map(([, count, hour, minute]) => ({
    count: Number(count),
    step: hour ? 3600 : minute ? 60 : 1,
  }))
  return [{ seconds: parts.reduce((sum, { count, step }) => sum + count * step, 0), step: parts.at(-1)!.step }]
}

/** A clock or a countdown has moved by as much time as has passed. Any other time, such as a booking's, was changed. */
function hasTicked(before: string, after: string, seconds: number): boolean {
  const later = readingsOf(after)
  return readingsOf(before).some((first, index) => {
    const second = later[index]
    // A step of an hour is seldom a tick, and often what is being bought.
    const slack = SLACK_SECONDS + Math.min(60, Math.max(first.step, second?.step ?? 0))
    return second !== undefined && Math.abs(Math.abs(second.seconds - first.seconds) - seconds) <= slack
  })
}

/** Whether two values are equal, but for the times in their texts that have ticked for so many seconds. */
export function isSameButForTicks(before: unknown, after: unknown, seconds: number): boolean {
  if (before === after) return true
  if (typeof before === 'string' && typeof after === 'string') {
    const [first, second] = [before.match(TIME) ?? [], after.match(TIME) ?? []]
    return (
      before.replace(TIME, '\0') === after.replace(TIME, '\0') &&
      first.every((time, index) => time === second[index] || hasTicked(time, second[index] ?? time, seconds))
    )
  }
  if (typeof before !== 'object' || typeof after !== 'object' || !before || !after) return false
  const names = Object.keys({ ...before, ...after })
  return names.every((name) => isSameButForTicks(Reflect.get(before, name), Reflect.get(after, name), seconds))
}

/** It compares all that a card may show, inside the control's form or not. No field's value may differ at all. */
export function isUnchanged(before: Source, after: Source, risk: Risk, seconds: number): boolean {
  // If the page could not be read the first time, the card showed only the control's own facts.
  const readingOf = (source: Source): Source['reading'] => before.reading && source.reading
  const valuesOf = (source: Source): unknown => [
    source.effect?.form?.values.map(({ value }) => value),
    readingOf(source)?.fields.map(({ name, value }) => [name, value]),
    risk === 'pay' && amountsIn(readingOf(source)?.lines.join('\n')),
  ]
  const textsOf = (source: Source): unknown => [source.effect, readingOf(source)?.record, readingOf(source)?.rows]
  return (
    isDeepStrictEqual(valuesOf(before), valuesOf(after)) && isSameButForTicks(textsOf(before), textsOf(after), seconds)
  )
}
