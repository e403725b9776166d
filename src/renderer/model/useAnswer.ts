import { useEffect, useState } from 'react'
import { messageOf } from '../../shared/text.ts'

/** Neither is set while the answer is awaited. */
export interface Answer<Value> {
  value?: Value
  error?: string
}

/** Asks once, when the component appears. Give the component another `key` to ask again. */
export function useAnswer<Value>(ask: () => Promise<Value>): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({})
  const [question] = useState(() => ({ ask, isAsked: false }))
  useEffect(() => {
    if (question.isAsked) return
    question.isAsked = true
    question.ask().then(
      (value) => setAnswer({ value }),
      (failure: unknown) => setAnswer({ error: messageOf(failure) }),
    )
  }, [question])
  return answer
}
