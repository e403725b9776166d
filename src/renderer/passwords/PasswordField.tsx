import { Eye, EyeOff, Sparkles } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { attempt } from '../commands/send.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { TextField } from '../ui/controls/TextField.tsx'
import './passwords.css'

interface Props {
  label: string
  bare?: boolean
  canGenerate?: boolean
  value: string
  onChange: (value: string) => void
}

export function PasswordField({ canGenerate, ...field }: Props): ReactNode {
  const [isShown, setShown] = useState(false)
  async function generate(): Promise<void> {
    field.onChange(await window.errand.call('generatePassword', undefined))
    setShown(true)
  }
  return (
    <div className="row grow password-field">
      <TextField
        {...field}
        className="grow"
        type={isShown ? 'text' : 'password'}
        placeholder={field.bare ? field.label : undefined}
      />
      <IconButton icon={isShown ? EyeOff : Eye} label={isShown ? 'Hide' : 'Show'} onClick={() => setShown(!isShown)} />
      {canGenerate && <IconButton icon={Sparkles} label="Generate" onClick={() => attempt(generate)} />}
    </div>
  )
}
