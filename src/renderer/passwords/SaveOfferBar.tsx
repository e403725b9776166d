import { KeyRound, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { hostOf } from '../../shared/browser/addresses.ts'
import type { SaveOffer } from '../../shared/browser/login.ts'
import type { CommandInput } from '../../shared/commands.ts'
import { send } from '../commands/send.ts'
import { useAppState } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { TextField } from '../ui/controls/TextField.tsx'
import { useArmed } from '../ui/controls/useArmed.ts'
import './passwords.css'

export function SaveOfferBar({ tabId, offer }: { tabId: string; offer: SaveOffer }): ReactNode {
  const isArmed = useArmed()
  const [username, setUsername] = useState(offer.username)
  const isUpdate = useAppState(({ logins }) =>
    logins.some((saved) => saved.origin === offer.origin && saved.username === username.trim()),
  )
  const answer = (choice: CommandInput<'answerSaveOffer'>['choice']) => () =>
    send('answerSaveOffer', { tabId, offerId: offer.id, choice, username })
  return (
    <section className="page-bar question-bar save-offer" aria-label="Password">
      <KeyRound />
      <p className="grow" role="alert">
        {isUpdate ? 'Update' : 'Save'} your password for <strong>{hostOf(offer.origin)}</strong>?
      </p>
      <TextField bare label="User name" placeholder="No user name" dir="auto" value={username} onChange={setUsername} />
      <div className="row">
        {!isUpdate && (
          <button
            className="button small"
            title="Never offer this on this site"
            disabled={!isArmed}
            onClick={answer('never')}
          >
            Never
          </button>
        )}
        <button className="button small primary" disabled={!isArmed} onClick={answer('save')}>
          {isUpdate ? 'Update password' : 'Save password'}
        </button>
        <IconButton icon={X} label="Not now" onClick={answer('notNow')} />
      </div>
    </section>
  )
}
