import type { ReactNode } from 'react'
import type { Parameter } from '../../shared/routines/routine.ts'
import { TextField } from '../ui/controls/TextField.tsx'

interface Props {
  parameters: Parameter[]
  values: Record<string, string>
  onChange: (values: Record<string, string>) => void
}

export function ValueFields({ parameters, values, onChange }: Props): ReactNode {
  return (
    <div className="value-fields">
      {parameters.map(({ name, isSecret, isDate }) => (
        <TextField
          key={name}
          label={name}
          dir="auto"
          disabled={isSecret}
          placeholder={isSecret ? 'A saved login, or you are asked' : isDate ? 'yesterday, or 2027-03-14' : ''}
          value={Object.hasOwn(values, name) ? values[name] : ''}
          onChange={(value) => onChange({ ...values, [name]: value })}
        />
      ))}
    </div>
  )
}
