import type { ReactNode } from 'react'
import type { Schedule } from '../../../shared/routines/routine.ts'
import { WEEKDAYS } from '../../../shared/text/dates/names.ts'
import { formatMoment } from '../../ui/format.ts'
import { Select } from '../../ui/controls/Select.tsx'
import { SettingsSection } from '../../ui/screens/SettingsSection.tsx'
import { Switch } from '../../ui/controls/Switch.tsx'

interface Props {
  schedule: Schedule | undefined
  nextRunAt: number | undefined
  onChange: (schedule: Schedule | undefined) => void
}

const USUAL: Schedule = { every: 'day', time: '09:00', weekday: 1, day: 1 }
const NEVER = { value: 'never', label: 'Only when I run it' } as const
export const PERIODS = [
  { value: 'quarter hour', label: 'Every 15 minutes' },
  { value: 'hour', label: 'Every hour' },
  { value: 'day', label: 'Every day' },
  { value: 'week', label: 'Every week' },
  { value: 'month', label: 'Every month' },
] as const
const DAYS_OF_WEEK = [1, 2, 3, 4, 5, 6, 0].map((day) => ({ value: String(day), label: `on ${WEEKDAYS[day]}` }))
const DAYS_OF_MONTH = Array.from({ length: 31 }, (_, index) => ({
  value: String(index + 1),
  label: index === 30 ? 'on the last day' : `on day ${index + 1}`,
}))
const MINUTES = Array.from({ length: 60 }, (_, minute) => ({
  value: String(minute).padStart(2, '0'),
  label: minute === 0 ? 'on the hour' : `at ${minute} past`,
}))

export function ScheduleFields({ schedule, nextRunAt, onChange }: Props): ReactNode {
  const change = (part: Partial<Schedule>): void => onChange({ ...USUAL, ...schedule, ...part })
  const { every, time, weekday, day, paused } = schedule ?? { ...USUAL, every: 'never' as const }
  const next = nextRunAt ? `Next: ${formatMoment(nextRunAt)}. ` : ''
  const description = paused
    ? 'Paused.'
    : schedule && `${next}It runs until you quit Errand, makes up a missed run once, and tells you of a new result.`
  return (
    <SettingsSection
      title="Schedule"
      description={description}
      action={
        schedule && <Switch label="Schedule on" checked={!paused} onChange={(isOn) => change({ paused: !isOn })} />
      }
    >
      <div className="row schedule-fields">
        <Select
          label="How often"
          value={every}
          options={[NEVER, ...PERIODS]}
          onChange={(value) => (value === 'never' ? onChange(undefined) : change({ every: value }))}
        />
        {every === 'week' && (
          <Select
            label="Day of the week"
            value={String(weekday)}
            options={DAYS_OF_WEEK}
            onChange={(value) => change({ weekday: Number(value) })}
          />
        )}
        {every === 'month' && (
          <Select
            label="Day of the month"
            value={String(day)}
            options={DAYS_OF_MONTH}
            onChange={(value) => change({ day: Number(value) })}
          />
        )}
        {every === 'hour' && (
          <Select
            label="Minute"
            value={time.slice(3)}
            options={MINUTES}
            onChange={(value) => change({ time: `09:${value}` })}
          />
        )}
        {schedule && !every.endsWith('hour') && (
          <label className="row">
            at
            <input
              className="field"
              type="time"
              aria-label="Time"
              value={time}
              onChange={(event) => change({ time: event.target.value })}
            />
          </label>
        )}
      </div>
    </SettingsSection>
  )
}
