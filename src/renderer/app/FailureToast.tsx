import { TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { dismissFailure, useFailure } from '../state/commands.ts'
import { IconButton } from '../ui/IconButton.tsx'

export function FailureToast(): ReactNode {
  const message = useFailure((store) => store.message)
  if (message === undefined) return null
  return (
    <div className="toast">
      <TriangleAlert />
      <p role="alert">{message}</p>
      <IconButton icon={X} label="Dismiss" onClick={dismissFailure} />
    </div>
  )
}
