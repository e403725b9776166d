// Date fields that take no typing, and are set through their calendar.
import type { Calendar } from '../../../../inpage/act/dropdown/calendar.ts'
import { quoted } from '../../../../shared/results/inert.ts'
import { holdsMoment, readMoments } from '../../../../shared/text/dates/moment.ts'
import { Target } from '../../locate/target.ts'
import { click } from '../clicking.ts'
import { press } from '../keyboard.ts'
import { parseKeystroke } from '../keys.ts'
import { soleMoment } from './dates.ts'
import type { Filler, Filling } from './filler.ts'

const MOST_MONTHS = 120
const OPENING_LOOKS = 10

async function look({ world }: Target, date: string): Promise<Calendar> {
  await world.call('quiet')
  return world.call('readCalendar', date)
}

/** Call `beginChoosing` first, so that the calendar is known as new. */
export async function openCalendar({ page, target, signal }: Filling, date: string): Promise<Calendar> {
  await click(page, target, signal)
  let calendar = await look(target, date)
  for (let looks = 0; !calendar.text.trim() && looks < OPENING_LOOKS; looks++) {
    await target.world.call('nextChange', null, 50)
    calendar = await look(target, date)
  }
  return calendar
}

export async function closeCalendar({ world }: Target): Promise<void> {
  await world.call('quiet')
  if ((await world.call('afterChoosing')).isOpen) await press(world.session, parseKeystroke('Escape'))
}

export function calendarFiller(filling: Filling): Filler {
  const { page, target, text, signal } = filling
  const wanted = soleMoment(filling, { date: 'day' })
  const date = wanted.date!
  const clickOn = (id: number): Promise<void> => click(page, new Target(target.world, id, 'The calendar'), signal)
  return {
    async input() {
      await target.call('beginChoosing')
      let calendar = await openCalendar(filling, date)
      for (let turns = 0; !calendar.day && calendar.turn && turns < MOST_MONTHS; turns++) {
        const before = calendar.span?.join()
        await clickOn(calendar.turn)
        calendar = await look(target, date)
        if (calendar.span?.join() === before) break
      }
      if (calendar.day && !calendar.day.isDisabled) return clickOn(calendar.day.id)
      await closeCalendar(target)
      if (calendar.day)
        throw target.error('unavailable', `has ${quoted(text)} disabled in its calendar.`, 'Choose another day.')
      const cause = calendar.span
        ? `its calendar did not reach ${quoted(text)}`
        : 'it opened no calendar that names its days'
      throw target.error('unavailable', `is read-only, and ${cause}.`, 'Click it, and pick the day.')
    },
    async confirm() {
      const value = (await target.call('fieldState').catch(() => undefined))?.value
      if (value === undefined) return false
      if (readMoments(value).some((shown) => holdsMoment(shown, { date }))) return true
      throw target.error(
        'unconfirmed',
        `holds ${quoted(value)} after the day was clicked.`,
        'See whether its calendar waits for a button.',
      )
    },
  }
}
