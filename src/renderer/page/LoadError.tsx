import { Unplug } from 'lucide-react'
import type { ReactNode } from 'react'
import { send } from '../state/commands.ts'
import { Clipped } from '../ui/Clipped.tsx'

export function LoadError({ url, error, canRetry }: { url: string; error: string; canRetry: boolean }): ReactNode {
  return (
    <div className="message-page load-error">
      <Unplug />
      <h1>This page can’t be shown</h1>
      <p role="alert">{error}</p>
      <p className="hint">
        <Clipped text={url} />
      </p>
      {canRetry && (
        <button className="button primary" onClick={() => send('travel', { to: 'reload' })}>
          Try again
        </button>
      )}
    </div>
  )
}
