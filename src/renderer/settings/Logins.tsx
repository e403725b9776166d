import { useState, type ReactNode } from 'react'
import type { SavedLogin } from '../../shared/browser/login.ts'
import { attempt } from '../commands/send.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { openScreen, useAppState } from '../state/window.ts'
import { confirm } from '../ui/floating/confirm.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SearchField } from '../ui/controls/SearchField.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

const SEARCHED_FROM = 8
const MOST_SHOWN = 100

async function remove({ id, origin, username }: SavedLogin): Promise<void> {
  const description = `The password of ${username} at ${origin} cannot be brought back.`
  if (await confirm({ title: 'Remove this login?', description, action: 'Remove', danger: true }))
    await window.errand.call('removeLogin', { id })
}

export function Logins(): ReactNode {
  const logins = useAppState((state) => state.logins)
  const [query, setQuery] = useState('')
  const found = logins.filter(({ origin, username }) =>
    `${origin} ${username}`.toLowerCase().includes(query.trim().toLowerCase()),
  )
  const action = (
    <button className="button" onClick={() => openScreen('settings', 'import')}>
      Import…
    </button>
  )
  return (
    <SettingsSection
      title="Saved logins"
      description="An agent can sign in with these, on their own site only. It never sees the password."
      action={action}
    >
      <NewLogin />
      {(logins.length >= SEARCHED_FROM || query) && (
        <SearchField label="Search logins" value={query} onChange={setQuery} />
      )}
      <ul className="list">
        {found.slice(0, MOST_SHOWN).map((login) => (
          <ListRow key={login.id} title={login.origin} detail={<bdi>{login.username}</bdi>}>
            <button
              className="button"
              aria-label={`Remove ${login.username} at ${login.origin}`}
              onClick={() => attempt(() => remove(login))}
            >
              Remove
            </button>
          </ListRow>
        ))}
      </ul>
      {query && found.length === 0 && <p className="hint">No logins match.</p>}
      {found.length > MOST_SHOWN && <p className="hint">Search to find the other {found.length - MOST_SHOWN}.</p>}
    </SettingsSection>
  )
}

function NewLogin(): ReactNode {
  const { error, onSubmit } = useSubmission()
  const save = onSubmit((form) => {
    const { site = '', username = '', password = '' } = Object.fromEntries(new FormData(form)) as Record<string, string>
    return window.errand.call('saveLogin', { site, username, password }).then(() => form.reset())
  })
  return (
    <form className="card stack" onSubmit={save}>
      <div className="row">
        <input className="field grow" name="site" aria-label="Site" placeholder="example.com" />
        <input className="field grow" name="username" aria-label="User name" placeholder="User name" />
        <input className="field grow" name="password" type="password" aria-label="Password" placeholder="Password" />
        <button className="button">Save login</button>
      </div>
      <ErrorMessage message={error} />
    </form>
  )
}
