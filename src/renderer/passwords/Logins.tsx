import { Copy, Pencil, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Login, SavedLogin } from '../../shared/browser/login.ts'
import { attempt } from '../commands/send.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { toast } from '../state/toast.ts'
import { openScreen, useAppState } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { confirm } from '../ui/floating/confirm.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SearchField } from '../ui/controls/SearchField.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'
import { LoginEditor } from './LoginEditor.tsx'
import { userOf } from './names.ts'
import { PasswordField } from './PasswordField.tsx'

const SEARCHED_FROM = 8
const MOST_SHOWN = 100

const nameOf = ({ origin, username }: SavedLogin): string => `${username || 'the login'} at ${origin}`

async function copy({ id }: SavedLogin): Promise<void> {
  await window.errand.call('copyPassword', { id })
  toast('Password copied. It leaves the clipboard in a minute.')
}

async function exportAll(): Promise<void> {
  const description =
    'The file is not encrypted: anyone who gets it can read every password. Import it into another password manager, then delete it. Don’t open it in a spreadsheet.'
  if (!(await confirm({ title: 'Export your passwords?', description, action: 'Export' }))) return
  const file = await window.errand.call('exportPasswords', undefined)
  if (file) toast(`Saved your passwords as ${file}.`)
}

async function remove(login: SavedLogin): Promise<void> {
  const description = `The password of ${nameOf(login)} cannot be brought back.`
  if (await confirm({ title: 'Remove this login?', description, action: 'Remove', danger: true }))
    await window.errand.call('removeLogin', { id: login.id })
}

export function Logins(): ReactNode {
  const logins = useAppState((state) => state.logins)
  const [query, setQuery] = useState('')
  const found = logins.filter(({ origin, username }) =>
    `${origin} ${username}`.toLowerCase().includes(query.trim().toLowerCase()),
  )
  const [opened, setOpened] = useState<Login & { id: number }>()
  const open = ({ id }: SavedLogin): void =>
    attempt(async () => setOpened({ id, ...(await window.errand.call('readLogin', { id })) }))
  const action = (
    <>
      <button className="button" onClick={() => openScreen('settings', 'import')}>
        Import…
      </button>
      <button className="button" disabled={logins.length === 0} onClick={() => attempt(exportAll)}>
        Export…
      </button>
    </>
  )
  return (
    <SettingsSection
      title="Saved logins"
      description="Each is filled in on its own site only, when you click. An agent can sign in with one too, and never sees the password."
      action={action}
    >
      <NewLogin />
      {(logins.length >= SEARCHED_FROM || query) && (
        <SearchField label="Search logins" value={query} onChange={setQuery} />
      )}
      <ul className="list">
        {found.slice(0, MOST_SHOWN).map((login) => (
          <ListRow key={login.id} title={login.origin} detail={<bdi>{userOf(login)}</bdi>}>
            <IconButton
              icon={Copy}
              label={`Copy for ${nameOf(login)}`}
              title="Copy password"
              onClick={() => attempt(() => copy(login))}
            />
            <IconButton
              icon={Pencil}
              label={`Show or edit ${nameOf(login)}`}
              title="Show or edit"
              onClick={() => open(login)}
            />
            <IconButton
              icon={Trash2}
              label={`Remove ${nameOf(login)}`}
              title="Remove"
              onClick={() => attempt(() => remove(login))}
            />
          </ListRow>
        ))}
      </ul>
      {query && found.length === 0 && <p className="hint">No logins match.</p>}
      {found.length > MOST_SHOWN && <p className="hint">Search to find the other {found.length - MOST_SHOWN}.</p>}
      {opened && <LoginEditor login={opened} onClose={() => setOpened(undefined)} />}
    </SettingsSection>
  )
}

function NewLogin(): ReactNode {
  const { error, onSubmit } = useSubmission()
  const [password, setPassword] = useState('')
  const save = onSubmit(async (form) => {
    const { site = '', username = '' } = Object.fromEntries(new FormData(form)) as Record<string, string>
    await window.errand.call('saveLogin', { site, username, password })
    form.reset()
    setPassword('')
  })
  return (
    <form className="card stack" onSubmit={save}>
      <div className="row">
        <input className="field grow" name="site" aria-label="Site" placeholder="example.com" />
        <input className="field grow" name="username" aria-label="User name" placeholder="User name" />
      </div>
      <div className="row">
        <PasswordField bare canGenerate label="Password" value={password} onChange={setPassword} />
        <button className="button">Save login</button>
      </div>
      <ErrorMessage message={error} />
    </form>
  )
}
