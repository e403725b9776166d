// What a date or a time that is given to `fill` means.
import { format } from 'date-fns/format'
import { quoted } from '../../../../shared/results/inert.ts'
import { formatDay } from '../../../../shared/text/dates/formats.ts'
import { dayOf, formatInHint, looksLikeDay, readMoments, type Moment } from '../../../../shared/text/dates/moment.ts'
import { clip } from '../../../../shared/text/strings.ts'
import type { Filling } from './filler.ts'

const EXAMPLES = { date: '2027-03-14 or 14 March 2027', time: '17:05 or 5:05 pm' }
const ISO_FORMS: Record<string, RegExp> = {
  date: /^\d{4,}-\d\d-\d\d$/,
  time: /^\d\d:\d\d(:[\d.]+)?$/,
  'datetime-local': /^\d{4,}-\d\d-\d\dT\d\d:\d\d(:[\d.]+)?$/,
  month: /^\d{4,}-\d\d$/,
  week: /^\d{4,}-W\d\d$/,
}

const inWords = ({ date }: Moment): string => formatDay(dayOf(date!), 'D MMMM YYYY')

/** The one moment that the text means, with the parts that the field needs. */
export function soleMoment({ target, text }: Filling, needs: { date?: 'day' | 'month'; time?: boolean }): Moment {
  const given = quoted(clip(text, 40))
  const [moment, other] = readMoments(text)
  const refuse = (cause: string, advice: string): never => {
    throw target.error(
      'unsuitable',
      `takes ${[needs.date && 'a date', needs.time && 'a time'].filter(Boolean).join(' and ')}, and ${given} ${cause}.`,
      advice,
    )
  }
  const example = `Write it as ${needs.date && needs.time ? '14 March 2027 17:05' : EXAMPLES[needs.date ? 'date' : 'time']}.`
  if (!moment) return refuse(needs.date && looksLikeDay(text) ? 'is in no calendar' : 'is not one in full', example)
  if (other) refuse(`is ambiguous: it may be ${inWords(moment)} or ${inWords(other)}`, 'Write the month as a word.')
  if (moment.date && /^\D*\d\d?[-/.]\w+[-/.]\d\d(?!\d)/.test(text))
    refuse('leaves out the century', 'Write the year with four digits.')
  if (needs.date && (moment.date ?? '').length < (needs.date === 'day' ? 10 : 7))
    refuse(`names no ${needs.date}`, example)
  if (needs.time && !moment.time) refuse('names no time of day', example)
  // A part that the field has no place for would be lost without a word.
  if (!needs.time && moment.time && moment.time !== '00:00') refuse('has a time as well', example)
  if (!needs.date && moment.date) refuse('has a date as well', example)
  return moment
}

/** The text as a native date or time input takes it. */
export function isoFor(filling: Filling, type: string): string {
  if (filling.text === '' || ISO_FORMS[type]!.test(filling.text)) return filling.text
  const needsDate = type === 'time' ? undefined : type === 'month' ? 'month' : 'day'
  const { date, time } = soleMoment(filling, { date: needsDate, time: type.includes('time') })
  if (type === 'week') return format(dayOf(date!), "RRRR-'W'II")
  if (type === 'month') return date!.slice(0, 'YYYY-MM'.length)
  return type === 'date' ? date! : [date, time].filter(Boolean).join('T')
}

/** What the text may mean in a text field. It means no date in a field that shows no sign of taking one. */
export function textMoments(filling: Filling): Moment[] {
  const { hints, isPicker } = filling.state.dating!
  if (!isPicker && !formatInHint(hints) && !/\bhh?:mm\b/i.test(hints)) return []
  const moments = readMoments(filling.text)
  if (moments.length === 0 && looksLikeDay(filling.text) && /(19|2[01])\d\d/.test(filling.text))
    soleMoment(filling, { date: 'day' })
  return moments
}
