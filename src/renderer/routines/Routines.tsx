import {
  CalendarClock,
  CircleDot,
  Download,
  Ellipsis,
  Eye,
  Pencil,
  Play,
  Plus,
  Repeat,
  Trash2,
  Upload,
} from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { describeSchedule, type RoutineSummary } from '../../shared/routines/routine.ts'
import { describeChange } from '../../shared/routines/watch.ts'
import { clip } from '../../shared/text/strings.ts'
import { isActive } from '../../shared/tasks/task.ts'
import { attempt } from '../commands/send.ts'
import { toast } from '../state/toast.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { openScreen, useAppState, useWindow } from '../state/window.ts'
import { confirm } from '../ui/floating/confirm.tsx'
import { EmptyState } from '../ui/screens/EmptyState.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { formatMoment } from '../ui/format.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { Menu } from '../ui/floating/Menu.tsx'
import { Screen } from '../ui/screens/Screen.tsx'
import { RunStatus } from './RunStatus.tsx'
import { useListing } from '../ui/screens/useListing.tsx'
import { Editor } from './editor/Editor.tsx'
import { NEW_ROUTINE, useEdits } from './editor/edits.ts'
import { beginRun, RunDialog, type PendingRun } from './RunDialog.tsx'
import { startRecording } from './teach/recording.ts'
import './routines.css'

function exportRoutines(routineId?: string): void {
  attempt(async () => {
    const path = await window.errand.call('exportRoutines', { routineId })
    if (path) toast(`Saved ${path}`)
  })
}

async function importRoutines(): Promise<void> {
  const news = await window.errand.call('importRoutines', undefined)
  if (news) toast(news)
}

async function deleteRoutine({ id, name }: RoutineSummary): Promise<void> {
  const description = 'Its schedule ends. Its earlier runs stay among your tasks.'
  if (await confirm({ title: `Delete “${name}”?`, description, action: 'Delete', danger: true }))
    await window.errand.call('deleteRoutine', { routineId: id }).then(() => useEdits.setState({ [id]: undefined }))
}

export function Routines(): ReactNode {
  const opened = useWindow(({ screen }) => screen?.section)
  const [pending, setPending] = useState<PendingRun>()
  const run = async (routineId: string): Promise<void> => setPending(await beginRun(routineId))
  return (
    <>
      {opened ? <Editor key={opened} routineId={opened} onRun={run} /> : <RoutineList onRun={run} />}
      {pending && <RunDialog {...pending} onClose={() => setPending(undefined)} />}
    </>
  )
}

function RoutineList({ onRun }: { onRun: (routineId: string) => Promise<void> }): ReactNode {
  const routines = useAppState((state) => state.routines)
  const { error, submit } = useSubmission()
  const { limit, more } = useListing()
  const own = routines.filter(({ isPractice }) => !isPractice)
  const rows = (chosen: RoutineSummary[]): ReactNode =>
    chosen.map((routine) => (
      <RoutineRow key={routine.id} routine={routine} onRun={() => submit(() => onRun(routine.id))} />
    ))
  const actions = (
    <>
      <button
        className="button"
        title="Do a chore once, and Errand writes the steps"
        onClick={() => submit(startRecording)}
      >
        <CircleDot /> Record
      </button>
      <button className="button" onClick={() => openScreen('routines', NEW_ROUTINE)}>
        <Plus /> New routine
      </button>
      <Menu
        items={[
          { label: 'Import…', icon: Upload, onSelect: () => submit(importRoutines) },
          { label: 'Export all…', icon: Download, disabled: own.length === 0, onSelect: () => exportRoutines() },
        ]}
      >
        <IconButton icon={Ellipsis} label="Import and export" />
      </Menu>
    </>
  )
  return (
    <Screen title="Routines" actions={actions}>
      <ErrorMessage message={error} />
      {own.length > 0 ? (
        <ul className="list" aria-label="Your routines">
          {rows(own.slice(0, limit))}
        </ul>
      ) : (
        <EmptyState icon={Repeat} title="No routines yet">
          Press Record and do a chore once, or choose “Save as routine” when a task has worked. It then runs again in
          moments, with no model, whenever you like.
        </EmptyState>
      )}
      {own.length > limit && more(limit)}
      <div className="stack">
        <h2 className="section-title">On the practice site</h2>
        <ul className="list" aria-label="On the practice site">
          {rows(routines.filter(({ isPractice }) => isPractice))}
        </ul>
      </div>
    </Screen>
  )
}

function RoutineRow({ routine, onRun }: { routine: RoutineSummary; onRun: () => void }): ReactNode {
  const { id, name, schedule, lastRun, isPractice, watch, sightings: [latest, earlier] = [] } = routine
  const open = (): void => openScreen('routines', id)
  const detail = (schedule ?? lastRun) && (
    <span className="routine-detail">
      {latest && <strong>{clip(describeChange(latest, earlier), 100)}</strong>}
      {schedule && <span>{describeSchedule(schedule)}</span>}
      {lastRun && (
        <span className="row">
          <RunStatus run={lastRun} /> {formatMoment(lastRun.startedAt)}
          {lastRun.hasChanged && <span className="badge changed">Changed</span>}
        </span>
      )}
    </span>
  )
  return (
    <ListRow
      icon={watch ? <Eye /> : schedule && !schedule.paused ? <CalendarClock /> : <Repeat />}
      title={name}
      detail={detail}
      onOpen={open}
    >
      <button
        className="button small"
        aria-label={`Run ${name}`}
        disabled={lastRun && isActive(lastRun.status)}
        onClick={onRun}
      >
        <Play /> Run
      </button>
      {!isPractice && (
        <Menu
          items={[
            { label: 'Edit', icon: Pencil, onSelect: open },
            { label: 'Export…', icon: Download, onSelect: () => exportRoutines(id) },
            'separator',
            { label: 'Delete', icon: Trash2, danger: true, onSelect: () => attempt(() => deleteRoutine(routine)) },
          ]}
        >
          <IconButton icon={Ellipsis} label={`More for ${name}`} />
        </Menu>
      )}
    </ListRow>
  )
}
