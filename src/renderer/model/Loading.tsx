import { useEffect, useRef, useState, type ReactNode } from 'react'
import { messageOf } from '../../shared/text/strings.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { Spinner } from '../ui/Spinner.tsx'

interface Props<Value> {
  load: () => Promise<Value>
  /** The text beside the spinner. */
  waiting: string
  children: (value: Value) => ReactNode
}

/** Calls `load` once, when it mounts, and renders the result or the error. Give it another `key` to load again. */
export function Loading<Value>({ load, waiting, children }: Props<Value>): ReactNode {
  const [value, setValue] = useState<Value>()
  const [error, setError] = useState<string>()
  const hasStarted = useRef(false)
  useEffect(() => {
    if (hasStarted.current) return
    hasStarted.current = true
    load().then(setValue, (failure: unknown) => setError(messageOf(failure)))
  }, [load])

  if (value !== undefined) return children(value)
  if (error !== undefined) return <ErrorMessage message={error} />
  return (
    <p className="row hint">
      <Spinner /> {waiting}
    </p>
  )
}
