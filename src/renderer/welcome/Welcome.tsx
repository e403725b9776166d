import { Import } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import type { PracticeErrand, WindowState } from '../../shared/bridge.ts'
import { mayDownloadFor } from '../model/agreeing.ts'
import { awaitedDownload } from '../model/downloads.ts'
import { ModelChooser } from '../model/ModelChooser.tsx'
import { PracticeRoutines } from '../routines/PracticeRoutines.tsx'
import { attempt, send } from '../commands/send.ts'
import { openOverlay } from '../state/overlay.ts'
import { selectTask } from '../state/tasks.ts'
import { Logo } from '../ui/Logo.tsx'
import './welcome.css'

async function watchPracticeErrand({ text }: PracticeErrand): Promise<void> {
  const { errand } = window
  if (!(await mayDownloadFor(text))) return
  await errand.call('finishWelcome', undefined)
  const { taskId } = await errand.call('startTask', { text })
  selectTask(taskId)
  const { spaceId } = await errand.call('getTask', { taskId })
  await errand.call('showSpace', { spaceId })
}

const leave = (): void => send('finishWelcome', undefined)

export function Welcome({ state }: { state: WindowState }): ReactNode {
  const [firstErrand] = state.practice.errands

  function tryErrand(event: MouseEvent): void {
    // The second click of a double click would start a second task.
    if (firstErrand && event.detail <= 1) attempt(() => watchPracticeErrand(firstErrand))
  }

  return (
    <main className="welcome">
      <div className="welcome-intro">
        <Logo />
        <h1>Welcome to Errand</h1>
        <p>
          Write a task in your own words, and this browser does the clicking while you keep browsing. It asks before it
          pays, sends or deletes, and it shows where each answer came from.
        </p>
        <div className="stack">
          <h2>See it work now</h2>
          <p className="hint">These routines run on a pretend site, with nothing to download.</p>
          <PracticeRoutines state={state} onStart={leave} />
        </div>
        <div className="stack">
          <h2>Stay signed in to your sites</h2>
          <p className="hint">Bring sign-ins, passwords, bookmarks and history.</p>
          <button className="button" onClick={() => openOverlay({ name: 'moveIn' })}>
            <Import /> Import from your browser
          </button>
        </div>
      </div>
      <div className="welcome-setup stack">
        <h2>For your own tasks, choose a model</h2>
        <ModelChooser model={state.model} />
        <div className="row">
          <button className="button large" onClick={tryErrand}>
            Try the model
          </button>
          <button className="button quiet large" onClick={leave}>
            Skip for now
          </button>
        </div>
        <p className="hint">
          It does the first errand by itself, on the pretend site.
          {awaitedDownload(state.model) && ' It begins once the model has been downloaded.'}
        </p>
      </div>
    </main>
  )
}
