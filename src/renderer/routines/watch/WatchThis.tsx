import { Eye } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { Schedule } from '../../../shared/routines/routine.ts'
import type { Watch, WatchDraft } from '../../../shared/routines/watch.ts'
import { clip } from '../../../shared/text/strings.ts'
import { send } from '../../commands/send.ts'
import { useSubmission } from '../../commands/useSubmission.ts'
import { openScreen } from '../../state/window.ts'
import { Select } from '../../ui/controls/Select.tsx'
import { TextField } from '../../ui/controls/TextField.tsx'
import { ErrorMessage } from '../../ui/ErrorMessage.tsx'
import { Dialog } from '../../ui/floating/Dialog.tsx'
import { PERIODS } from '../editor/ScheduleFields.tsx'
import { WatchRule } from './WatchRule.tsx'
import { useWatching } from './watching.ts'

const close = (): void => useWatching.setState({ draft: undefined })
const stopPointing = (): void => send('stopPointingToWatch', undefined)

/** `tabId` is the tab that shows. Pointing ends when another does. */
export function WatchThis({ tabId }: { tabId: string | undefined }): ReactNode {
  const { isPointing, draft } = useWatching()
  useEffect(() => (isPointing && tabId ? stopPointing : undefined), [isPointing, tabId])
  if (draft) return <WatchDialog draft={draft} />
  if (!isPointing) return null
  return (
    <section className="control-bar" aria-label="Watch this">
      <Eye />
      <p className="grow">Click the price or status to watch, or a list’s header.</p>
      <button className="button small" onClick={stopPointing}>
        Cancel
      </button>
    </section>
  )
}

function WatchDialog({ draft: { steps, profileId, shows, isList, ...draft } }: { draft: WatchDraft }): ReactNode {
  const [name, setName] = useState(draft.name)
  const [watch, setWatch] = useState<Watch>({ when: 'changes' })
  const [every, setEvery] = useState<Schedule['every']>('hour')
  const { error, onSubmit } = useSubmission()

  async function start(): Promise<void> {
    const now = new Date()
    const schedule = { every, time: now.toTimeString().slice(0, 5), weekday: now.getDay(), day: now.getDate() }
    const definition = { name, steps, values: {}, task: '', schedule, watch, profileId }
    const { id } = await window.errand.call('startWatch', { definition, shows })
    close()
    openScreen('routines', id)
  }

  return (
    <Dialog title="Watch this" description={`Now: ${clip(shows, 120)}`} onClose={close}>
      <form className="watch-form stack" onSubmit={onSubmit(start)}>
        <TextField label="Name" dir="auto" value={name} onChange={setName} />
        <div className="labelled">
          Tell me
          <WatchRule watch={watch} isList={isList} onChange={(chosen) => setWatch(chosen!)} />
        </div>
        <div className="labelled">
          Check
          <Select label="How often" value={every} options={PERIODS} onChange={setEvery} />
        </div>
        <ErrorMessage message={error} />
        <div className="dialog-actions">
          <button className="button primary">Start watching</button>
        </div>
      </form>
    </Dialog>
  )
}
