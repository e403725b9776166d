import type { ShownField } from '../../shared/page/card-reading.ts'
import { clip } from '../../shared/text/strings.ts'
import { isCodeEditor } from '../act/code-editor.ts'
import { accessibleName, hintFor } from '../dom/controls/names.ts'
import { isTextField } from '../dom/controls/roles.ts'
import { secretKind } from '../dom/controls/secrets.ts'
import { checkedState } from '../dom/controls/states.ts'
import { headerAbove } from '../dom/tables.ts'
import { groupLabel, looseLabel } from '../find/surroundings.ts'
import { firstValueOf, valueOf } from './first-values.ts'

const LONGEST_LABEL = 80

export function isCode(field: Element): boolean {
  return isCodeEditor(field) || field.matches('.cm-content')
}

function kindOf(field: Element): ShownField['kind'] {
  if (secretKind(field)) return 'secret'
  if (checkedState(field) !== undefined) return 'tick'
  return isCode(field) ? 'code' : isTextField(field) ? 'text' : 'choice'
}

function codesOf(field: Element): string[] {
  const holders = field instanceof HTMLSelectElement ? [...field.selectedOptions] : [field]
  return holders.flatMap((each) => each.getAttribute('value') || [])
}

/** A field that is empty or unticked, and was so before, says nothing. */
export function shownField(field: Element): ShownField | undefined {
  const kind = kindOf(field)
  const [value, first] = [valueOf(field), firstValueOf(field)]
  const isRadio = field.matches('[type=radio],[role=radio]')
  const was = first === value ? undefined : first
  const isBlank = kind === 'tick' ? value === 'no' : value.trim() === ''
  if (isBlank && (was === undefined || isRadio)) return undefined

  const cell = field.closest('table:has(thead) td')
  const named = kind === 'code' ? 'Code' : accessibleName(field) || looseLabel(field) || (cell && headerAbove(cell))
  // A list that stands at its prompt, or shows only its own name, holds no value.
  const isPrompt =
    field instanceof HTMLSelectElement
      ? field.value === ''
      : !field.matches('input') && !field.ariaLabel && !field.hasAttribute('aria-labelledby')
  if (kind === 'choice' && isPrompt && was === undefined) return undefined
  const own = named || hintFor(field)
  const label = clip(own.replace(/\s*[:*]+\s*$/, ''), LONGEST_LABEL)
  const name = field.getAttribute('name') ?? undefined
  if (kind === 'secret') return { kind, label, name, value: '', was: was && '' }
  const codes = kind === 'tick' || kind === 'choice' ? codesOf(field) : undefined
  if (!isRadio) return { kind, label, name, value, was, codes }
  const question = field.closest('fieldset')?.querySelector('legend')?.innerText || groupLabel(field)
  return { kind: 'choice', label: clip(question || 'Choice', LONGEST_LABEL), name, value: label, was: was && '', codes }
}
