import { ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'

interface Props<Value extends string> {
  /** The name that a screen reader announces. */
  label: string
  value: Value
  options: readonly { value: Value; label: string }[]
  onChange: (value: Value) => void
}

/** The platform's own list, which opens above the page's native view. */
export function Select<Value extends string>({ label, value, options, onChange }: Props<Value>): ReactNode {
  return (
    <span className="select">
      <select
        className="field"
        aria-label={label}
        value={value}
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
