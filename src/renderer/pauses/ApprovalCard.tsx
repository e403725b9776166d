import { ShieldAlert } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Remember, Risk } from '../../shared/tasks/pause.ts'
import { send } from '../commands/send.ts'
import { go } from '../commands/navigation.ts'
import { TextField } from '../ui/controls/TextField.tsx'
import { Picture } from '../result/Picture.tsx'
import { Facts } from './Facts.tsx'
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

const DOUBTS: Partial<Record<Risk, string>> = {
  pay: 'This might have a cost',
  delete: 'This may be hard to undo',
}

const ALLOWED: Partial<Record<Risk, string>> = { send: 'sending', delete: 'deleting', run: 'running code' }

function labelOf(how: Remember, risk: Risk): string {
  if (how === 'task') return `Allow ${ALLOWED[risk] ?? 'changes'} for this errand`
  return how === 'site' ? 'Always on this site' : 'This only reads'
}

function explanationOf(how: Remember, risk: Risk, site: string): string {
  if (how === 'reads') return 'Lets this request go now and in future, without asking'
  const until = how === 'task' ? 'until this errand ends' : 'until you revoke it in Settings'
  return `Approves this, and allows ${ALLOWED[risk] ?? 'ordinary changes'} on ${site} ${until}`
}

export function ApprovalCard({ pause, space, position }: PauseProps<'approval'> & { position: number }): ReactNode {
  const armed = useArmed(position)
  const [note, setNote] = useState('')
  const { id: pauseId, spaceId, risk, isRiskInDoubt, site, facts, details, picture, remembers = [] } = pause
  const reason = (isRiskInDoubt && DOUBTS[risk]) || REASONS[risk]
  return (
    <PauseCard pause={pause} space={space} label="Approval" icon={ShieldAlert} reason={reason}>
      {facts.length > 0 && <Facts facts={facts} />}
      {picture && <Picture url={picture} title="The page at this step" />}
      {details && (
        <details className="pause-details">
          <summary>Details</summary>
          <Facts facts={details} />
        </details>
      )}
      <TextField
        bare
        dir="auto"
        label="Note to the agent"
        placeholder="If you deny, say why (optional)"
        value={note}
        onChange={setNote}
      />
      <div className="stack pause-answers">
        <div className="row">
          <button className="button primary" disabled={!armed} onClick={() => send('approve', { pauseId })}>
            Approve
          </button>
          <button className="button" onClick={() => send('deny', { pauseId, note: note.trim() })}>
            Deny
          </button>
          <button className="button quiet" onClick={() => go('takeOver', { spaceId })}>
            Take over
          </button>
        </div>
        {remembers.length > 0 && (
          <div className="row" role="group" aria-label="Approve, and don’t ask again">
            {remembers.map((remember) => (
              <button
                key={remember}
                className={remember === 'task' ? 'button' : 'pause-link'}
                title={explanationOf(remember, risk, site)}
                disabled={!armed}
                onClick={() => send('approve', { pauseId, remember })}
              >
                {labelOf(remember, risk)}
              </button>
            ))}
          </div>
        )}
      </div>
    </PauseCard>
  )
}
