import { useState, type SubmitEvent } from 'react'
import { messageOf } from '../../shared/text/strings.ts'

interface Submission {
  isPending: boolean
  error: string | undefined
  clearError: () => void
  /** Does nothing while earlier work is under way, so that a double click counts once. */
  submit: (work: () => Promise<unknown>) => void
  /** Makes a form's submit handler that runs `work` through `submit`. */
  onSubmit: (work: (form: HTMLFormElement) => Promise<unknown>) => (event: SubmitEvent<HTMLFormElement>) => void
}

/** Runs a form's work, and keeps its failure for the form to show beside its fields. */
export function useSubmission(): Submission {
  const [isPending, setPending] = useState(false)
  const [error, setError] = useState<string>()

  function submit(work: () => Promise<unknown>): void {
    if (isPending) return
    setPending(true)
    setError(undefined)
    work()
      .catch((failure: unknown) => setError(messageOf(failure)))
      .finally(() => setPending(false))
  }

  const onSubmit: Submission['onSubmit'] = (work) => (event) => {
    event.preventDefault()
    submit(() => work(event.currentTarget))
  }

  return { isPending, error, clearError: () => setError(undefined), submit, onSubmit }
}
