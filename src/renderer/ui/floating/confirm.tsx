import type { ReactNode } from 'react'
import { create } from 'zustand'
import { Dialog } from './Dialog.tsx'

interface Question {
  title: string
  description?: string
  /** The words on the button that goes ahead, such as "Delete". */
  action: string
  danger?: boolean
}

const useQuestion = create<{ asked?: Question & { answer: (agreed: boolean) => void } }>(() => ({}))

/** Asks in a dialog, and resolves to whether the user went ahead. */
export function confirm(question: Question): Promise<boolean> {
  useQuestion.getState().asked?.answer(false)
  return new Promise((resolve) => {
    const answer = (agreed: boolean): void => {
      useQuestion.setState({ asked: undefined })
      resolve(agreed)
    }
    useQuestion.setState({ asked: { ...question, answer } })
  })
}

export function Confirmation(): ReactNode {
  const asked = useQuestion((store) => store.asked)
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
