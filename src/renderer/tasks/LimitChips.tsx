import { X } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import { describeLimit, isSameLimit, type Limit } from '../../shared/tasks/limit.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'

export interface LimitEditor {
  /** Rejects with advice when the text is no limit. `replaced` goes only once the text is understood. */
  add: (text: string, replaced?: Limit) => Promise<unknown>
  remove: (limit: Limit) => void
}

interface Props {
  label: string
  limits: Limit[]
  /** With none, the limits are only shown. */
  editor?: LimitEditor
}

/** A list of limits. A click on a chip's words puts them into the field, to be changed. */
export function LimitChips({ label, limits, editor }: Props): ReactNode {
  const [text, setText] = useState('')
  const [changed, setChanged] = useState<Limit>()
  const field = useRef<HTMLInputElement>(null)
  const { error, clearError, onSubmit } = useSubmission()

  function write(words: string, limit?: Limit): void {
    setText(words)
    setChanged(limit)
    clearError()
  }

  function chipOf(limit: Limit): ReactNode {
    const words = describeLimit(limit)
    if (!editor) return words
    const change = (): void => {
      write(words, limit)
      field.current?.focus()
    }
    const remove = (): void => {
      editor.remove(limit)
      field.current?.focus()
    }
    return (
      <>
        <button type="button" className="words" aria-label={`Change ${words}`} onClick={change}>
          {words}
        </button>
        <button type="button" aria-label={`Remove ${words}`} onClick={remove}>
          <X />
        </button>
      </>
    )
  }

  return (
    <form className="limits" onSubmit={onSubmit(async () => editor?.add(text, changed).then(() => write('')))}>
      <ul className="chips with-icons" aria-label={label}>
        {limits.map((limit) => (
          <li key={describeLimit(limit)} dir="auto" data-changed={changed && isSameLimit(limit, changed)}>
            {chipOf(limit)}
          </li>
        ))}
        {editor && (
          <li>
            <input
              ref={field}
              aria-label={changed ? 'Change the limit' : 'Add a limit'}
              placeholder="+ Add a limit"
              value={text}
              onChange={({ target: { value } }) => write(value, value ? changed : undefined)}
              onKeyDown={({ key }) => key === 'Escape' && write('')}
            />
          </li>
        )}
      </ul>
      {editor && <ErrorMessage message={error} />}
    </form>
  )
}
