import type { ReactNode } from 'react'
import type { RoutineSummary } from '../../../shared/routines/routine.ts'
import type { Sighting } from '../../../shared/routines/watch.ts'
import { isActive } from '../../../shared/tasks/task.ts'
import { useFetched } from '../../commands/queries.ts'
import { formatMoment } from '../../ui/format.ts'
import { SettingsSection } from '../../ui/screens/SettingsSection.tsx'
import { showRun } from '../running.ts'

function Rows({ label, rows = [] }: { label: string; rows: Sighting['added'] }): ReactNode {
  return [...new Set(rows)].map((row) => (
    <p key={row} className="hint" dir="auto">
      {label}: {row}
    </p>
  ))
}

export function WatchHistory({ routine: { id, lastRun, sightings } }: { routine: RoutineSummary }): ReactNode {
  const [history = []] = useFetched('getWatchHistory', { routineId: id }, sightings)
  const checked = history[0] && `Last checked ${formatMoment(history[0].checkedAt)}.`
  const isChecking = lastRun?.status === 'running'
  const why = lastRun && lastRun.status !== 'done' && !isChecking && (
    <button type="button" className="button small" onClick={() => showRun(lastRun)}>
      {isActive(lastRun.status) ? 'The check needs you' : 'The last check did not work. See why'}
    </button>
  )
  return (
    <SettingsSection title="History" description={isChecking ? 'Checking…' : checked} action={why}>
      {history.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so the keyboard must reach it.
        <ol className="watch-history" aria-label="History" tabIndex={0}>
          {history.map(({ value, since, added, removed, isNews, doubt }) => (
            <li key={since}>
              <div className="row">
                <strong className="grow" dir="auto">
                  {value}
                </strong>
                {isNews && <span className="badge changed">You were told</span>}
                <span className="hint">{formatMoment(since)}</span>
              </div>
              <Rows label="New" rows={added} />
              <Rows label="Gone" rows={removed} />
              {doubt && <p className="watch-doubt">{doubt}</p>}
            </li>
          ))}
        </ol>
      )}
    </SettingsSection>
  )
}
