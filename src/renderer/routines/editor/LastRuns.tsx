import type { ReactNode } from 'react'
import type { RoutineSummary } from '../../../shared/routines/routine.ts'
import { useFetched } from '../../commands/queries.ts'
import { formatMoment } from '../../ui/format.ts'
import { ListRow } from '../../ui/screens/ListRow.tsx'
import { SettingsSection } from '../../ui/screens/SettingsSection.tsx'
import { showRun } from '../running.ts'
import { RunStatus } from '../RunStatus.tsx'

export function LastRuns({ routine: { id, lastRun } }: { routine: RoutineSummary }): ReactNode {
  const [runs = []] = useFetched('getRoutineRuns', lastRun ? { routineId: id } : false, lastRun)
  if (!lastRun) return null
  return (
    <SettingsSection title="Last runs">
      <ul className="list">
        {runs.map((run) => (
          <ListRow key={run.taskId} title={formatMoment(run.startedAt)} onOpen={() => showRun(run)}>
            {run.hasChanged && <span className="badge changed">Changed</span>}
            {run.isScheduled && <span className="badge">Scheduled</span>}
            <RunStatus run={run} />
          </ListRow>
        ))}
      </ul>
    </SettingsSection>
  )
}
