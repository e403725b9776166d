import type { ReactNode } from 'react'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { Spinner } from '../ui/Spinner.tsx'
import { useAnswer } from './useAnswer.ts'

interface Props<Value> {
  ask: () => Promise<Value>
  /** Shown in the meantime. */
  waiting: string
  children: (value: Value) => ReactNode
}

export function Asking<Value>({ ask, waiting, children }: Props<Value>): ReactNode {
  const { value, error } = useAnswer(ask)
  if (value !== undefined) return children(value)
  if (error !== undefined) return <ErrorMessage message={error} />
  return (
    <p className="row hint">
      <Spinner /> {waiting}
    </p>
  )
}
