import type { ReactNode } from 'react'
import { create } from 'zustand'
import { Dialog } from './Dialog.tsx'

interface ConfirmOptions {
  title: string
  description?: string
  /** The words on the button that goes ahead, such as "Delete". */
  action: string
  danger?: boolean
}

const useConfirmation = create<{ asked?: ConfirmOptions & { answer: (agreed: boolean) => void } }>(() => ({}))

/** Asks in a dialog, and resolves to whether the user went ahead. */
export function confirm(question: ConfirmOptions): Promise<boolean> {
  useConfirmation.getState().asked?.answer(false)
  return new Promise((resolve) => {
    const answer = (agreed: boolean): void => {
      useConfirmation.setState({ asked: undefined })
      resolve(agreed)
    }
    useConfirmation.setState({ asked: { ...question, answer } })
  })
}

export function Confirmation(): ReactNode {
  const asked = useConfirmation((store) => store.asked)
  if (!asked) return null
  const { title, description, action, danger, answer } = asked
  return (
    <Dialog title={title} description={description} onClose={() => answer(false)}>
      <div className="dialog-actions">
        <button className="button" onClick={() => answer(false)}>
          Cancel
        </button>
        <button className={danger ? 'button danger' : 'button primary'} onClick={() => answer(true)}>
          {action}
        </button>
      </div>
    </Dialog>
  )
}
