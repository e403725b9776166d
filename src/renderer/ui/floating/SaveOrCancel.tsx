import type { ReactNode } from 'react'
import { ErrorMessage } from '../ErrorMessage.tsx'

/** The end of a dialog's form: why it was not saved, and its two buttons. */
export function SaveOrCancel({ error, onCancel }: { error: string | undefined; onCancel: () => void }): ReactNode {
  return (
    <>
      <ErrorMessage message={error} />
      <div className="dialog-actions">
        <button type="button" className="button" onClick={onCancel}>
          Cancel
        </button>
        <button className="button primary">Save</button>
      </div>
    </>
  )
}
