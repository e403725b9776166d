import { useState, type ReactNode } from 'react'
import { LONGEST_NAME } from '../../shared/browser/space.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { TextField } from '../ui/controls/TextField.tsx'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { SaveOrCancel } from '../ui/floating/SaveOrCancel.tsx'

interface Props {
  title: string
  name: string
  placeholder?: string
  className?: string
  save: (name: string) => Promise<unknown>
  onClose: () => void
  /** More fields, below the name. */
  children?: ReactNode
}

/** A dialog that names a Space or a profile. */
export function NameDialog({
  title,
  name: first,
  placeholder,
  className = '',
  save,
  onClose,
  children,
}: Props): ReactNode {
  const [name, setName] = useState(first)
  const { error, clearError, onSubmit } = useSubmission()
  return (
    <Dialog title={title} onClose={onClose}>
      <form className={`stack ${className}`} onSubmit={onSubmit(() => save(name).then(onClose))} onChange={clearError}>
        <TextField
          label="Name"
          dir="auto"
          placeholder={placeholder}
          maxLength={LONGEST_NAME}
          value={name}
          onChange={setName}
        />
        {children}
        <SaveOrCancel error={error} onCancel={onClose} />
      </form>
    </Dialog>
  )
}
