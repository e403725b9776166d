import { useEffect, useRef, useState, type ReactNode } from 'react'
import { messageOf } from '../../shared/text/strings.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { Spinner } from '../ui/Spinner.tsx'

interface Props<Value> {
  ask: () => Promise<Value>
  /** Shown in the meantime. */
  waiting: string
  children: (value: Value) => ReactNode
}

/** Asks once, when it appears. Give it another `key` to ask again. */
export function Asking<Value>({ ask, waiting, children }: Props<Value>): ReactNode {
  const [value, setValue] = useState<Value>()
  const [error, setError] = useState<string>()
  const hasAsked = useRef(false)
  useEffect(() => {
    if (hasAsked.current) return
    hasAsked.current = true
    ask().then(setValue, (failure: unknown) => setError(messageOf(failure)))
  }, [ask])

  if (value !== undefined) return children(value)
  if (error !== undefined) return <ErrorMessage message={error} />
  return (
    <p className="row hint">
      <Spinner /> {waiting}
    </p>
  )
}
