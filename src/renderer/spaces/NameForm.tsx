import { useState, type FormEvent, type ReactNode } from 'react'
import { LONGEST_NAME } from '../../shared/browser/space.ts'
import { useSubmission } from '../state/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'

interface Props {
  name: string
  placeholder?: string
  className?: string
  save: (name: string) => Promise<unknown>
  onClose: () => void
  /** More fields, below the name. */
  children?: ReactNode
}

/** The content of a dialog that names a Space or a profile. */
export function NameForm({ name: first, placeholder, className = '', save, onClose, children }: Props): ReactNode {
  const [name, setName] = useState(first)
  const { error, clearError, submit } = useSubmission()

  function onSubmit(event: FormEvent): void {
    event.preventDefault()
    submit(() => save(name).then(onClose))
  }

  return (
    <form className={`stack ${className}`} onSubmit={onSubmit} onChange={clearError}>
      <label className="labelled">
        Name
        <input
          className="field"
          dir="auto"
          placeholder={placeholder}
          maxLength={LONGEST_NAME}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </label>
      {children}
      <ErrorMessage message={error} />
      <div className="dialog-actions">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button className="button primary">Save</button>
      </div>
    </form>
  )
}
