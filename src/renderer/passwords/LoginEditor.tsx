import { useState, type ReactNode } from 'react'
import type { Login } from '../../shared/browser/login.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { TextField } from '../ui/controls/TextField.tsx'
import { SaveOrCancel } from '../ui/floating/SaveOrCancel.tsx'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { PasswordField } from './PasswordField.tsx'

export function LoginEditor({ login, onClose }: { login: Login & { id: number }; onClose: () => void }): ReactNode {
  const [draft, setDraft] = useState({ note: '', codeSecret: '', ...login, site: login.origin })
  const { error, onSubmit } = useSubmission()
  const bound = (name: Exclude<keyof typeof draft, 'id'>): { value: string; onChange: (value: string) => void } => ({
    value: draft[name],
    onChange: (value: string) => setDraft({ ...draft, [name]: value }),
  })
  return (
    <Dialog title="Saved login" onClose={onClose}>
      <form className="stack" onSubmit={onSubmit(() => window.errand.call('changeLogin', draft).then(onClose))}>
        <TextField label="Site" {...bound('site')} />
        <TextField label="User name" dir="auto" {...bound('username')} />
        <PasswordField label="Password" canGenerate {...bound('password')} />
        <PasswordField label="Secret for one-time codes" {...bound('codeSecret')} />
        <label className="labelled">
          Note
          <textarea
            className="field"
            dir="auto"
            rows={3}
            value={draft.note}
            onChange={({ target }) => bound('note').onChange(target.value)}
          />
        </label>
        <SaveOrCancel error={error} onCancel={onClose} />
      </form>
    </Dialog>
  )
}
