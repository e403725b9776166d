import { Cloud, Laptop } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import type { ModelState } from '../../shared/model.ts'
import { Download } from '../model/Download.tsx'
import { awaitedDownload } from '../model/downloads.ts'
import { setDraft, useDraft } from '../state/draft.ts'
import { FIELD_IDS } from '../state/focus.ts'
import { selectTask } from '../state/tasks.ts'
import { useSubmission } from '../state/useSubmission.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import './composer.css'

async function startTask(text: string): Promise<void> {
  const { taskId } = await window.errand.call('startTask', { text })
  // The user may have begun to write the next task in the meantime.
  if (useDraft.getState().text === text) setDraft('')
  selectTask(taskId)
}

export function Composer({ model }: { model: ModelState }): ReactNode {
  const text = useDraft((store) => store.text)
  const { error, clearError, submit } = useSubmission()
  const download = awaitedDownload(model)
  const run = (): void => submit(() => startTask(text))

  function onKeyDown(event: KeyboardEvent): void {
    // An input method uses Enter to accept a word.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    run()
  }

  return (
    <div className="composer stack">
      {download && (
        <div className="composer-download">
          <Download model={download} title="Tasks wait for the model" />
        </div>
      )}
      <ErrorMessage message={error} />
      <div className="card composer-box">
        <textarea
          id={FIELD_IDS.composer}
          aria-label="Task"
          placeholder="What should Errand do?"
          dir="auto"
          value={text}
          onChange={(event) => {
            setDraft(event.target.value)
            clearError()
          }}
          onKeyDown={onKeyDown}
        />
        <div className="row">
          <ModelNote model={model} />
          <button className="button primary" onClick={run}>
            Run
          </button>
        </div>
      </div>
    </div>
  )
}

function ModelNote({ model }: { model: ModelState }): ReactNode {
  return (
    <div className="model-note row grow hint" data-leaves-computer={model.leavesComputer}>
      {model.leavesComputer ? <Cloud /> : <Laptop />}
      <div>
        <Clipped text={model.name} />
        <p>Page content {model.leavesComputer ? 'leaves' : 'stays on'} this computer</p>
      </div>
    </div>
  )
}
