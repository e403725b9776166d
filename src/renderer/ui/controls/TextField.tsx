import type { ComponentProps, ReactNode } from 'react'

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string
  /** Leaves the label to screen readers. */
  bare?: boolean
  onChange?: (text: string) => void
}

export function TextField({ label, bare, className = '', onChange, ...rest }: Props): ReactNode {
  const input: ComponentProps<'input'> = { ...rest, onChange: (event) => onChange?.(event.target.value) }
  if (bare) return <input className={`field ${className}`} aria-label={label} {...input} />
  return (
    <label className={`labelled ${className}`}>
      {label}
      <input className="field" {...input} />
    </label>
  )
}
