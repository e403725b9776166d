import { ShieldAlert } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Fact, Remember, Risk } from '../../shared/tasks/pause.ts'
import { send } from '../commands/send.ts'
import { go } from '../commands/navigation.ts'
import { TextField } from '../ui/controls/TextField.tsx'
import { PauseCard, type PauseProps } from './PauseCard.tsx'
import { useArmed } from '../ui/controls/useArmed.ts'

const REASONS: Record<Risk, string> = {
  pay: 'This spends money',
  grant: 'This changes access',
  send: 'This sends something',
  delete: 'This deletes something',
  run: 'This runs code or a command',
  submit: 'This changes something',
  upload: 'This uploads a file',
  visit: 'This opens another site',
  requested: 'You asked to pause here',
}

const REMEMBERS: Record<Remember, string> = {
  task: 'Don’t ask again in this Space',
  site: 'Don’t ask again on this site',
  reads: 'This only reads: don’t ask again',
}

export function ApprovalCard({ pause, space, position }: PauseProps<'approval'> & { position: number }): ReactNode {
  const armed = useArmed(position)
  const [note, setNote] = useState('')
  const [remember, setRemember] = useState<Remember>()
  const { id: pauseId, spaceId } = pause
  return (
    <PauseCard pause={pause} space={space} label="Approval" icon={ShieldAlert} reason={REASONS[pause.risk]}>
      {pause.facts.length > 0 && <Facts facts={pause.facts} />}
      {pause.picture && (
        <img className="pause-picture" src={pause.picture} alt="The page at this step" draggable={false} />
      )}
      {pause.remembers && pause.remembers.length > 0 && (
        <select
          className="field"
          aria-label="Next time"
          onChange={(event) => setRemember((event.target.value as Remember) || undefined)}
        >
          <option value="">Ask again next time</option>
          {pause.remembers.map((how) => (
            <option key={how} value={how}>
              {REMEMBERS[how]}
            </option>
          ))}
        </select>
      )}
      <TextField
        bare
        dir="auto"
        label="Note to the agent"
        placeholder="If you deny, say why (optional)"
        value={note}
        onChange={setNote}
      />
      <div className="row">
        <button className="button primary" disabled={!armed} onClick={() => send('approve', { pauseId, remember })}>
          Approve
        </button>
        <button className="button" onClick={() => send('deny', { pauseId, note: note.trim() })}>
          Deny
        </button>
        <button className="button quiet" onClick={() => go('takeOver', { spaceId })}>
          Take over
        </button>
      </div>
    </PauseCard>
  )
}

function Facts({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map(({ label, value }, index) => (
        <div key={index}>
          <dt dir="auto">{label}</dt>
          <dd dir="auto">{value}</dd>
        </div>
      ))}
    </dl>
  )
}
