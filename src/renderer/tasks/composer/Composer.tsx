import { CornerDownRight, Lightbulb, Plus } from 'lucide-react'
import { memo, useState, type KeyboardEvent, type ReactNode } from 'react'

import { isActive, MAX_TASK_LENGTH } from '../../../shared/tasks/task.ts'
import { mayDownloadFor } from '../../model/agreeing.ts'
import { Download } from '../../model/Download.tsx'
import { awaitedDownload } from '../../model/downloads.ts'
import { ModelNote } from '../../model/ModelNote.tsx'
import { RoutineOffer } from '../../routines/RoutineOffer.tsx'

import { continueTask, setDraft, useDraft } from '../../state/draft.ts'
import { FIELD_IDS, focusField } from '../../state/focus.ts'
import { selectTask, useTasks } from '../../state/tasks.ts'
import { useSubmission } from '../../commands/useSubmission.ts'
import { useAppState } from '../../state/window.ts'
import { ErrorMessage } from '../../ui/ErrorMessage.tsx'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { continueOrAsk } from '../continuing.ts'
import { LimitChips } from '../LimitChips.tsx'
import { AskMenu } from './AskMenu.tsx'
import { DRAFT_EDITOR, limitsOfDraft, useDraftLimits } from './draft-limits.ts'
import { AttachButtons, DraftChips } from './DraftExtras.tsx'
import { WritingGuide } from './WritingGuide.tsx'
import './composer.css'

const MODES = {
  new: { label: 'Task', placeholder: 'What should Errand do?', button: 'Run' },
  question: { label: 'Task', placeholder: 'What do you want to know?', button: 'Ask' },
  correction: { label: 'Correction', placeholder: 'What should it do differently?', button: 'Send' },
  followUp: { label: 'Follow-up', placeholder: 'What else, for this task?', button: 'Send' },
}

async function sendDraft(): Promise<void> {
  const draft = useDraft.getState()
  const { text, files, tabId, about, continues } = draft
  if (continues) {
    if (!(await continueOrAsk('tellTask', { taskId: useTasks.getState().selectedId!, text }))) return
  } else {
    if (!(await mayDownloadFor(text))) return
    const request = { text, files: files.map(({ path }) => path), ...limitsOfDraft(draft) }
    const { taskId } = await (tabId || about.length > 0
      ? window.errand.call('startTaskInTab', { ...request, tabId, about })
      : window.errand.call('startTask', request))
    useDraft.setState({ files: [], about: [], tabId: undefined })
    selectTask(taskId)
  }
  // The user may have begun to write the next task in the meantime.
  if (useDraft.getState().text === text) setDraft('')
}

export const Composer = memo(function Composer(): ReactNode {
  const { text, about, continues, limitEdits } = useDraft()
  const isRunning = useTasks(({ task }) => task !== undefined && isActive(task.status))
  const isSelected = useTasks(({ selectedId }) => selectedId !== undefined)
  const [isGuided, setGuided] = useState(false)
  const { error, clearError, submit } = useSubmission()
  const isPreviewed = !continues && text.trim() !== '' && text.length <= MAX_TASK_LENGTH
  const limits = useDraftLimits(isPreviewed ? text : undefined)
  const mode = continues
    ? isRunning
      ? MODES.correction
      : MODES.followUp
    : about.length > 0
      ? MODES.question
      : MODES.new

  function onKeyDown(event: KeyboardEvent): void {
    // An input method uses Enter to accept a word.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    submit(sendDraft)
  }

  return (
    <div className="composer stack">
      <div className="composer-offers stack">
        <AwaitedModel />
        {/* A routine runs with its own limits, and would leave out those that were added here. */}
        {!continues && limitEdits.added.length === 0 && <RoutineOffer text={text} />}
      </div>
      <ErrorMessage message={error} />
      {!continues && isGuided && <WritingGuide text={text} limits={limits} />}
      <Target continues={continues} isRunning={isRunning} />
      <div className="card composer-box" data-continues={continues}>
        <textarea
          id={FIELD_IDS.composer}
          aria-label={mode.label}
          placeholder={isSelected && mode === MODES.new ? 'Write a new task' : mode.placeholder}
          dir="auto"
          value={text}
          onChange={(event) => {
            setDraft(event.target.value)
            clearError()
          }}
          onKeyDown={onKeyDown}
        />
        {!continues && <DraftChips />}
        {isPreviewed && <LimitChips label="Limits of this task" limits={limits} editor={DRAFT_EDITOR} />}
        <div className="row">
          {continues ? (
            <span className="hint">Goes to the task above</span>
          ) : (
            <>
              <AttachButtons />
              <AskMenu />
              <IconButton
                icon={Lightbulb}
                label="Help me write it"
                aria-expanded={isGuided}
                onClick={() => setGuided(!isGuided)}
              />
            </>
          )}
          <span className="grow" />
          <button className="button primary" onClick={() => submit(sendDraft)}>
            {mode.button}
          </button>
        </div>
      </div>
      <ChosenModel />
    </div>
  )
})

const Target = memo(function Target({ continues, isRunning }: { continues: boolean; isRunning: boolean }): ReactNode {
  const canContinue = useTasks(({ task }) => task !== undefined && !(task.routine && isRunning))
  if (!canContinue && !continues) return null
  const choice = (value: boolean, face: ReactNode): ReactNode => (
    // The arrow keys stay in the group, and the pointer goes on to the text.
    <label onPointerUp={() => setTimeout(() => focusField('composer'))}>
      <input type="radio" name="composer-target" checked={continues === value} onChange={() => continueTask(value)} />
      {face}
    </label>
  )
  return (
    <div className="composer-target" role="radiogroup" aria-label="What to write">
      {choice(
        false,
        <>
          <Plus /> New task
        </>,
      )}
      {choice(
        true,
        <>
          <CornerDownRight /> {isRunning ? 'Correct this one' : 'Follow up'}
        </>,
      )}
    </div>
  )
})

const AwaitedModel = memo(function AwaitedModel(): ReactNode {
  const download = useAppState(({ model }) => awaitedDownload(model))
  return (
    download && (
      <div className="composer-download">
        <Download model={download} title="Tasks wait for the model" />
      </div>
    )
  )
})

const ChosenModel = memo(function ChosenModel(): ReactNode {
  return <ModelNote model={useAppState(({ model }) => model)} />
})
