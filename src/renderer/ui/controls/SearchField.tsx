import { Search } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  /** The label also serves as the placeholder. */
  label: string
  value: string
  onChange: (text: string) => void
}

export function SearchField({ label, onChange, ...input }: Props): ReactNode {
  return (
    <span className="search-field">
      <Search />
      <input
        type="search"
        className="field"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        {...input}
      />
    </span>
  )
}
