// Text fields that take a date or a time in a format of their own.
import type { FieldState } from '../../../../inpage/act/field-state.ts'
import { quoted } from '../../../../shared/results/inert.ts'
import { formatDay } from '../../../../shared/text/dates/formats.ts'
import {
  dayOf,
  formatInHint,
  formatOfDate,
  holdsMoment,
  readMoments,
  spellingsOfTime,
  type Moment,
} from '../../../../shared/text/dates/moment.ts'
import { monthNamed } from '../../../../shared/text/dates/names.ts'
import { clip } from '../../../../shared/text/strings.ts'
import { ActionError } from '../../errors.ts'
import { fill, press } from '../keyboard.ts'
import { parseKeystroke } from '../keys.ts'
import { closeCalendar, openCalendar } from './calendar.ts'
import type { Filler, Filling } from './filler.ts'

const MOST_TRIES = 8
const LATE_TEXT_MS = 300
const IN_EITHER_ORDER = ['MM/DD/YYYY', 'DD/MM/YYYY', 'DD.MM.YYYY', 'DD-MM-YYYY']

/** Going by the field's hint, or else by a date in it that can be read in only one way. */
function statedFormat({ state: { dating, value = '' } }: Filling): string | undefined {
  const [shown, other] = readMoments(value)
  return formatInHint(dating!.hints) ?? (shown?.date && !other ? formatOfDate(value, shown.date) : undefined)
}

/** A field that holds 10/05/2027 opens its calendar at May or at October. */
async function formatByCalendar(filling: Filling): Promise<string | undefined> {
  const { value = '' } = filling.state
  const readings = readMoments(value)
  if (readings.length < 2) return undefined
  const { text } = await openCalendar(filling, readings[0]!.date!)
  const months = (text.match(/\p{L}{3,}/gu) ?? []).map((word) => monthNamed(word, true))
  const [shown, other] = readings.filter(({ date }) => months.includes(dayOf(date!).getMonth() + 1))
  return shown && !other ? formatOfDate(value, shown.date!) : undefined
}

/** A field that marks what it cannot parse tells its order by a day past the twelfth, which is typed but not committed. */
async function formatByTrial(filling: Filling, { date, time }: Moment): Promise<string | undefined> {
  const { target, signal } = filling
  for (const format of date ? IN_EITHER_ORDER : []) {
    await fill(target, spellings(filling, { date: `${date!.slice(0, 7)}-28`, time }, format)[0]!, signal)
    await target.world.call('quiet')
    if (!(await target.call('fieldState')).isInvalid) return format
  }
  return undefined
}

/** Without a known format, only spellings that cannot be taken for another day are tried. */
function spellings({ state }: Filling, { date, time }: Moment, format: string | undefined): string[] {
  const day = date ? dayOf(date) : undefined
  const isPlain = day && (day.getDate() > 12 || day.getDate() === day.getMonth() + 1)
  const guesses = ['YYYY-MM-DD', ...(isPlain ? IN_EITHER_ORDER : []), 'MMM D, YYYY', 'D MMMM YYYY']
  const formats = date?.length === 'YYYY-MM'.length ? ['YYYY-MM', 'MM/YYYY', 'MMMM YYYY'] : format ? [format] : guesses
  const days = day ? formats.map((each) => formatDay(day, each)) : ['']
  const times = time ? spellingsOfTime(time, `${state.dating!.hints} ${state.value}`) : ['']
  return days
    .flatMap((each) => times.slice(0, days.length > 1 ? 2 : undefined).map((at) => `${each} ${at}`.trim()))
    .slice(0, MOST_TRIES)
}

/** For a field that states its format. Digits that can be read in two ways are taken to be in that format already. */
export function writtenFor(filling: Filling, [moment, other]: Moment[]): string {
  const format = statedFormat(filling)
  const isAsWritten =
    other !== undefined || (moment!.date !== undefined && (!format || !/\d{4}|\p{L}/u.test(filling.text)))
  return isAsWritten ? filling.text : spellings(filling, moment!, format)[0]!
}

/** A picker parses its text on Tab or when the focus leaves it, and shows what it made of it. */
export function pickerFiller(filling: Filling, moments: Moment[]): Filler {
  const { target, state, text, signal } = filling
  let format = statedFormat(filling)

  const commit = async (spelling: string): Promise<void> => {
    // The calendar that the focus opens may write into the field.
    await target.call('focus')
    await target.world.call('quiet')
    await fill(target, spelling, signal)
    await target.world.call('quiet')
    if (await target.call('hasFocus')) {
      await target.call('holdFocus')
      await press(target.world.session, parseKeystroke('Tab'))
      await target.call('leaveField')
    }
    await target.world.call('quiet')
  }
  const held = (): Promise<FieldState | undefined> =>
    target
      .call('fieldState')
      .catch((error: unknown) => (error instanceof ActionError ? undefined : Promise.reject(error)))
  const isWanted = ({ value = '', isInvalid }: FieldState): boolean => {
    // Some keep a text that they could not parse, and only mark it.
    const readings = isInvalid ? [] : readMoments(value)
    if (moments.length > 1)
      return readings.length > 0 && readings.every((each) => moments.some((moment) => holdsMoment(each, moment)))
    const [wanted] = moments as [Moment]
    if (!readings.some((each) => holdsMoment(each, wanted))) return false
    // A date that reads in two ways proves nothing if it was there before, and must be in the known order.
    return (
      readings.length === 1 ||
      (format ? value.startsWith(formatDay(dayOf(wanted.date!), format)) : value !== state.value)
    )
  }
  /** Gives the field's state if it took none of the spellings. */
  const tryEach = async (): Promise<FieldState | undefined> => {
    let now: FieldState | undefined
    for (const spelling of spellings(filling, moments[0]!, format)) {
      await commit(spelling)
      now = await held()
      // A busy picker may show its old text for a few frames after it has taken the date.
      if (now && !now.isInvalid && !isWanted(now)) {
        await target.world.call('nextChange', null, LATE_TEXT_MS)
        await target.world.call('quiet')
        now = await held()
      }
      if (!now || isWanted(now)) return undefined
    }
    return now
  }
  return {
    async input() {
      await target.call('beginChoosing')
      if (moments.length > 1) return commit(text)
      if (moments[0]!.date) format ??= await formatByCalendar(filling)
      const refusing = await tryEach()
      if (format || !refusing?.isInvalid || state.isInvalid) return
      format = await formatByTrial(filling, moments[0]!)
      if (format) await tryEach()
    },
    async confirm() {
      const now = await held()
      if (!now || isWanted(now)) return now !== undefined
      throw target.error(
        'no_effect',
        `did not take ${quoted(clip(text, 40))}: it ${now.isInvalid ? 'marks it as invalid' : `holds ${quoted(clip(now.value ?? '', 40))}`}.`,
        moments.length > 1
          ? 'The order of its day and month is ambiguous. Write the month as a word.'
          : 'It may not allow that date or time. Give it as the field writes one, or click the field to pick it.',
      )
    },
    async restore() {
      await commit(state.value ?? '')
      await closeCalendar(target)
    },
  }
}
