// Date and time fields that have a part for each unit.
import type { Segment, Unit } from '../../../../inpage/act/date-fields.ts'
import { quoted } from '../../../../shared/results/inert.ts'
import type { Moment } from '../../../../shared/text/dates/moment.ts'
import { press } from '../keyboard.ts'
import { keystrokeFor, parseKeystroke } from '../keys.ts'
import { retrying } from '../pointer.ts'
import { soleMoment } from './dates.ts'
import type { Filler, Filling } from './filler.ts'

type Values = Partial<Record<Unit, number>>

// A day is typed last, since the month decides which days there are.
const ORDER: Unit[] = ['year', 'month', 'day', 'hour', 'minute', 'second', 'half']

function valuesOf({ date, time }: Moment, hasHalf: boolean): Values {
  const [year, month, day] = date?.split('-').map(Number) ?? []
  const [hour, minute, second = 0] = time?.split(':').map(Number) ?? []
  if (hour === undefined) return { year, month, day }
  return { year, month, day, hour: hasHalf ? hour % 12 || 12 : hour, minute, second, half: Math.floor(hour / 12) }
}

function keysFor(unit: Unit, value: number): string {
  return unit === 'half' ? 'ap'[value]! : String(value).padStart(unit === 'year' ? 4 : 2, '0')
}

export async function segmentFiller(filling: Filling): Promise<Filler> {
  const { target, text, signal } = filling
  const before = await target.call('segments')
  const has = (unit: Unit): boolean => before.some((segment) => segment.unit === unit)
  if (before.some(({ isLocked }) => isLocked))
    throw target.error('unavailable', 'is read-only or disabled.', 'Do what enables it first.')
  if (!has('month') && !has('hour')) throw target.error('unsuitable', 'has several parts.', 'Fill each of them.')
  const needs = { date: has('day') ? 'day' : has('month') ? 'month' : undefined, time: has('hour') } as const
  const wanted = text === '' ? {} : valuesOf(soleMoment(filling, needs), has('half'))
  const differs = ({ unit, value }: Segment, values: Values): boolean => unit !== undefined && value !== values[unit]

  const set = async (values: Values): Promise<void> => {
    await retrying(signal, (attempt) => target.call('approach', attempt))
    for (const unit of ORDER) {
      const now = await target.call('segments')
      const index = now.findIndex((segment) => segment.unit === unit)
      if (index < 0 || !differs(now[index]!, values) || !(await target.call('focusSegment', index))) continue
      await target.world.call('quiet')
      const value = values[unit]
      for (const stroke of value === undefined
        ? [parseKeystroke('Delete')]
        : Array.from(keysFor(unit, value), keystrokeFor)) {
        signal.throwIfAborted()
        if (await target.call('hasFocus')) await press(target.world.session, stroke)
      }
    }
  }
  return {
    input: () => set(wanted),
    async confirm() {
      const after = await target.call('segments').catch(() => undefined)
      const wrong = after?.find((segment) => differs(segment, wanted))
      if (!wrong) return after !== undefined
      throw target.error(
        'no_effect',
        `did not take ${quoted(text)}: its ${wrong.unit} is ${wrong.value ?? 'empty'}.`,
        'Check what the field accepts.',
      )
    },
    restore: () => set(Object.fromEntries(before.map(({ unit, value }) => [unit, value])) as Values),
  }
}
