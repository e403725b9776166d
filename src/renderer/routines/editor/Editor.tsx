import { ChevronLeft, Play } from 'lucide-react'
import { useEffect, type KeyboardEvent, type ReactNode } from 'react'
import type { Definition, RoutineSummary } from '../../../shared/routines/routine.ts'
import { DEFAULT_PROFILE } from '../../../shared/browser/space.ts'
import { useAsked } from '../../commands/queries.ts'
import { useSubmission } from '../../commands/useSubmission.ts'
import { openScreen, useAppState } from '../../state/window.ts'
import { TextField } from '../../ui/controls/TextField.tsx'
import { ErrorMessage } from '../../ui/ErrorMessage.tsx'
import { Screen } from '../../ui/screens/Screen.tsx'
import { Select } from '../../ui/controls/Select.tsx'
import { SettingsSection } from '../../ui/screens/SettingsSection.tsx'
import { NEW_ROUTINE, useEdits } from './edits.ts'
import { LastRuns } from './LastRuns.tsx'
import { ScheduleFields } from './ScheduleFields.tsx'
import { StepsField } from './StepsField.tsx'
import { tryRoutine } from '../running.ts'
import { ValueFields } from '../ValueFields.tsx'
import { WatchHistory } from '../watch/WatchHistory.tsx'
import { WatchRule } from '../watch/WatchRule.tsx'

const BLANK: Definition = { name: '', steps: '', values: {}, task: '' }

interface Props {
  routineId: string
  onRun: (routineId: string) => Promise<void>
}

export function Editor({ routineId, onRun }: Props): ReactNode {
  const summary = useAppState(({ routines }) => routines.find(({ id }) => id === routineId))
  const isGone = !summary && routineId !== NEW_ROUTINE
  useEffect(() => {
    if (isGone) openScreen('routines')
  }, [isGone])
  const back = (
    <button className="button quiet" onClick={() => openScreen('routines')}>
      <ChevronLeft /> All routines
    </button>
  )
  return (
    <Screen title={summary ? 'Routine' : 'New routine'} actions={back}>
      {!isGone && <Form routineId={routineId} summary={summary} onRun={onRun} />}
    </Screen>
  )
}

function Form({ routineId, summary, onRun }: Props & { summary?: RoutineSummary }): ReactNode {
  const edits = useEdits((all) => all[routineId])
  const { error, clearError, submit, onSubmit } = useSubmission()
  const definition = { ...(summary ?? BLANK), ...edits }
  const { name, steps, values, task, schedule, watch, profileId = DEFAULT_PROFILE } = definition
  const profiles = useAppState((state) => state.profiles)
  const review = useAsked('reviewSteps', { steps })
  const change = (part: Partial<Definition>): void => {
    useEdits.setState({ [routineId]: { ...edits, ...part } })
    clearError()
  }
  const discard = (): void => void useEdits.setState({ [routineId]: undefined })

  async function save(): Promise<string> {
    if (summary && !edits) return routineId
    const ownName = summary?.isPractice && name === summary.name ? `${name} (copy)` : name
    const { id } = await window.errand.call('saveRoutine', {
      routineId: summary && !summary.isPractice ? routineId : undefined,
      definition: { name: ownName, steps, values, task, schedule, watch, profileId },
    })
    discard()
    openScreen('routines', id)
    return id
  }

  const saveAndRun = (): void => submit(async () => onRun(await save()))

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return
    event.preventDefault()
    saveAndRun()
  }

  return (
    <form className="routine-editor stack" onKeyDown={onKeyDown} onSubmit={onSubmit(save)}>
      <TextField
        label="Name"
        dir="auto"
        autoFocus={!summary}
        value={name}
        onChange={(text) => change({ name: text })}
      />
      {summary?.watch && <WatchHistory routine={summary} />}
      <StepsField
        steps={steps}
        problems={steps.trim() ? (review?.problems ?? []) : []}
        onChange={(text) => change({ steps: text })}
      />
      {review && review.parameters.length > 0 && (
        <SettingsSection title="Parameters" description="Their usual values. You can give others for one run.">
          <ValueFields
            parameters={review.parameters}
            values={values}
            onChange={(changed) => change({ values: changed })}
          />
        </SettingsSection>
      )}
      <SettingsSection title="Watch" description="Keep a history of what the last reading step finds, and be told.">
        <WatchRule
          isOptional
          watch={watch}
          isList={summary?.sightings?.[0]?.isList ?? false}
          onChange={(changed) => change({ watch: changed })}
        />
      </SettingsSection>
      <ScheduleFields
        schedule={schedule}
        nextRunAt={edits && 'schedule' in edits ? undefined : summary?.nextRunAt}
        onChange={(changed) => change({ schedule: changed })}
      />
      <SettingsSection
        title="The task that it does"
        description="Errand offers the routine when you write this task. Limits in it, such as “don’t archive”, bind every run."
      >
        <textarea
          className="field routine-task"
          aria-label="The task that it does"
          placeholder="Get the forecast for {city}"
          dir="auto"
          value={task}
          onChange={(event) => change({ task: event.target.value })}
        />
      </SettingsSection>
      {(profiles.length > 1 || profileId !== DEFAULT_PROFILE) && (
        <SettingsSection title="Profile" description="The routine is signed in wherever this profile is.">
          <Select
            label="Profile"
            value={profileId}
            options={[
              ...profiles.map((profile) => ({ value: profile.id, label: profile.name })),
              ...(profiles.some(({ id }) => id === profileId)
                ? []
                : [{ value: profileId, label: 'A deleted profile' }]),
            ]}
            onChange={(chosen) => change({ profileId: chosen })}
          />
        </SettingsSection>
      )}
      {summary && <LastRuns routine={summary} />}
      <div className="editor-actions stack">
        <ErrorMessage message={error} />
        <div className="row">
          <span className="grow hint" role="status">
            {edits ? 'Not saved yet' : summary && (summary.isPractice ? 'Changes are saved as a copy' : 'Saved')}
          </span>
          {edits && (
            <button type="button" className="button quiet" onClick={() => (discard(), clearError())}>
              Discard
            </button>
          )}
          <button
            type="button"
            className="button"
            title="Run it up to the first step that would change something"
            onClick={() => submit(() => tryRoutine(definition))}
          >
            Try it
          </button>
          <button className="button" disabled={!edits}>
            Save
          </button>
          <button type="button" className="button primary" onClick={saveAndRun}>
            <Play /> {edits ? 'Save and run' : 'Run now'}
          </button>
        </div>
      </div>
    </form>
  )
}
