import type { ReactNode } from 'react'

interface Props {
  /** The name that a screen reader announces. The words that people see go beside it, in a `ListRow`. */
  label: string
  checked: boolean
  onChange: (checked: boolean) => void
}

export function Switch({ label, checked, onChange }: Props): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-label={label}
      aria-checked={checked}
      onClick={() => onChange(!checked)}
    />
  )
}
