import { ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'

interface Props<Value extends string> {
  /** For a screen reader. */
  label: string
  value: Value
  options: readonly { value: Value; label: string }[]
  disabled?: boolean
  onChange: (value: Value) => void
}

/** The platform's own list, which opens above the page's native view. */
export function Select<Value extends string>({ label, value, options, disabled, onChange }: Props<Value>): ReactNode {
  return (
    <span className="select">
      <select
        className="field"
        aria-label={label}
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  )
}
