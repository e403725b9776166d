import type { ReactNode } from 'react'
import type { Watch } from '../../../shared/routines/watch.ts'
import { Select } from '../../ui/controls/Select.tsx'
import { TextField } from '../../ui/controls/TextField.tsx'
import './watch.css'

interface Props {
  watch: Watch | undefined
  isList: boolean
  /** A routine need not be a watch. */
  isOptional?: boolean
  onChange: (watch: Watch | undefined) => void
}

type When = Watch['when'] | 'never'

/** Each rule's words for a value and for a list. */
const RULES: Record<When, [value: string | undefined, list: string]> = {
  never: ['Do not watch it', 'Do not watch it'],
  changes: ['When it changes', 'When it changes'],
  'gains a row': [undefined, 'When it has a new row'],
  'is below': ['When it goes below', 'When it has fewer rows than'],
  'is above': ['When it goes above', 'When it has more rows than'],
  contains: ['When it says', 'When a row says'],
  'does not contain': ['When it no longer says', 'When no row says'],
}

export function WatchRule({ watch, isList, isOptional, onChange }: Props): ReactNode {
  const chosen = watch?.when ?? 'never'
  const value = watch && 'value' in watch ? watch.value : undefined
  const options = Object.entries(RULES).flatMap(([when, words]) => {
    const label = words[Number(isList || (when === 'gains a row' && when === chosen))]
    return label && (isOptional || when !== 'never') ? { value: when as When, label } : []
  })
  function choose(when: When, limit = value ?? ''): void {
    if (when === 'never') onChange(undefined)
    else onChange(when === 'changes' || when === 'gains a row' ? { when } : { when, value: limit })
  }
  return (
    <div className="row watch-rule">
      <Select label="Tell me" value={chosen} options={options} onChange={choose} />
      {value !== undefined && (
        <TextField bare label="Value" dir="auto" value={value} onChange={(text) => choose(chosen, text)} />
      )}
    </div>
  )
}
