import type { ReactNode } from 'react'
import { send } from '../../commands/send.ts'
import { useAppState } from '../../state/window.ts'
import { Dialog } from '../../ui/floating/Dialog.tsx'

const WORDING = {
  quit: { title: 'Quit while downloading?', yes: 'Quit anyway' },
  closeSpace: { title: 'Close this Space while downloading?', yes: 'Close anyway' },
}

const answer = (agreed: boolean): void => send('answerDownloadWarning', { agreed })

export function DownloadWarning(): ReactNode {
  const warning = useAppState((state) => state.downloadWarning)
  if (!warning) return null
  const { title, yes } = WORDING[warning.cause]
  const { names } = warning
  const subject = names.length === 1 ? `${names[0]} has` : `${names.length} downloads have`
  return (
    <Dialog title={title} description={`${subject} not finished, and will be stopped.`} onClose={() => answer(false)}>
      <div className="dialog-actions">
        <button className="button primary" onClick={() => answer(false)}>
          Keep downloading
        </button>
        <button className="button" onClick={() => answer(true)}>
          {yes}
        </button>
      </div>
    </Dialog>
  )
}
