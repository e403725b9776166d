import { CircleCheck, TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { dismissToast, useToast } from '../state/toast.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'

export function Toast(): ReactNode {
  const toast = useToast((store) => store.toast)
  return (
    <div aria-live="polite">
      {toast && (
        <div className={toast.isFailure ? 'toast failure' : 'toast'}>
          {toast.isFailure ? <TriangleAlert /> : <CircleCheck />}
          <p role={toast.isFailure ? 'alert' : undefined}>{toast.message}</p>
          {toast.action && (
            <button
              className="button small"
              onClick={() => {
                dismissToast()
                toast.action?.run()
              }}
            >
              {toast.action.label}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={dismissToast} />
        </div>
      )}
    </div>
  )
}
