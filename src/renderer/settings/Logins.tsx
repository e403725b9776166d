import type { FormEvent, ReactNode } from 'react'
import type { SavedLogin } from '../../shared/login.ts'
import { send } from '../state/commands.ts'
import { useSubmission } from '../state/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'

export function Logins({ logins }: { logins: SavedLogin[] }): ReactNode {
  return (
    <section className="stack" aria-label="Saved logins">
      <h2>Saved logins</h2>
      <p className="hint">An agent can sign in with these, on their own site only. It never sees the password.</p>
      <ul className="stack">
        {logins.map(({ id, origin, username }) => (
          <li key={id} className="card row">
            <div className="grow">
              <p>
                <bdi>{origin}</bdi>
              </p>
              <p className="hint" dir="auto">
                {username}
              </p>
            </div>
            <button className="button" onClick={() => send('removeLogin', { id })}>
              Remove
            </button>
          </li>
        ))}
      </ul>
      <NewLogin />
    </section>
  )
}

function NewLogin(): ReactNode {
  const { error, submit } = useSubmission()
  const save = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault()
    const form = event.currentTarget
    const { site = '', username = '', password = '' } = Object.fromEntries(new FormData(form)) as Record<string, string>
    submit(() => window.errand.call('saveLogin', { site, username, password }).then(() => form.reset()))
  }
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
