import { isCardNumber, namesOtherNumber } from '../../../shared/secrets/card-numbers.ts'
import { kindOfField, type SecretKind } from '../../../shared/secrets/names.ts'
import { labelsOf } from './labels.ts'
import { onMutations } from '../../watch/mutations.ts'
import { ancestry, fewIn } from '../tree.ts'

const TEXT_TYPES = new Set(['text', 'tel', 'number', 'password'])
const NEARBY_LEVELS = 3
const MOST_NEARBY = 40

// "Show password" turns the field into a text field, and its value stays a secret.
const wasPassword = new WeakSet<Node>()
onMutations((records) => {
  for (const { attributeName, oldValue, target, removedNodes } of records) {
    if (attributeName === 'type' && oldValue === 'password') wasPassword.add(target)
    // Some pages swap in a new field instead.
    for (const old of removedNodes) {
      if (!(old instanceof HTMLInputElement) || old.type !== 'password' || !old.value) continue
      for (const field of (target as Element).querySelectorAll('input'))
        if (field.value === old.value) wasPassword.add(field)
    }
  }
})

/** One of a row of boxes that each take a digit of a code. */
function isCodeBox(field: HTMLInputElement): boolean {
  if (field.maxLength !== 1 || (field.inputMode !== 'numeric' && field.type !== 'tel')) return false
  const boxes = field.parentElement?.closest(':has(input ~ input, * + * input)')?.querySelectorAll('[maxlength="1"]')
  return boxes !== undefined && boxes.length >= 4 && boxes.length <= 8
}

function isMasked(field: HTMLInputElement): boolean {
  const mask = getComputedStyle(field).getPropertyValue('-webkit-text-security')
  return field.type === 'password' || wasPassword.has(field) || (mask !== 'none' && mask !== '')
}

/** A card number shows by its value, also when it is spread over a row of boxes. So does the bare code that follows it. */
function holdsCard(field: HTMLInputElement, isLabelled: boolean): boolean {
  if (isCardNumber(field.value)) return true
  if (!/^\d{3,6}$/.test(field.value)) return false
  // Only nearby fields count, which also keeps a large grid of numbers cheap.
  const inputs =
    ancestry(field)
      .slice(1, NEARBY_LEVELS + 1)
      .at(-1)
      ?.getElementsByTagName('input') ?? []
  if (inputs.length > MOST_NEARBY) return false
  const own = Array.prototype.indexOf.call(inputs, field)
  const valuesFrom = (start: number, count: number): string =>
    Array.from({ length: count }, (_, step) => inputs[start + step]?.value ?? '').join('')
  return [0, 1, 2, 3].some(
    (back) =>
      isCardNumber(valuesFrom(own - back, 4)) ||
      (back < 3 && isCardNumber(valuesFrom(own - back, 3))) ||
      (!isLabelled && field.value.length <= 4 && isCardNumber(valuesFrom(own - back, 1))),
  )
}

export function secretKind(element: Element): SecretKind | undefined {
  if (!(element instanceof HTMLInputElement) || !TEXT_TYPES.has(element.type)) return undefined
  const { name, id, placeholder, ariaLabel } = element
  const label = labelsOf(element)[0]?.textContent
  // A dropdown says "new-password" only to keep the browser's suggestions away.
  const autocomplete = element.matches('[role=combobox][autocomplete=new-password]')
    ? ''
    : element.getAttribute('autocomplete')
  const kind = kindOfField([autocomplete, name, id, placeholder, ariaLabel, label].join(' '))
  if (kind) return kind
  if (isCodeBox(element)) return 'code'
  const shown = (label || ariaLabel || placeholder).trim()
  if (holdsCard(element, shown !== '') && !namesOtherNumber(shown)) return 'card'
  return isMasked(element) ? 'password' : undefined
}

/** An accessible name takes in the value of any field inside its label. */
export function withoutSecrets(name: string, element: Element): string {
  const sources = [element, ...labelsOf(element)]
  for (const id of element.getAttribute('aria-labelledby')?.split(' ') ?? []) {
    const source = document.getElementById(id)
    if (source) sources.push(source)
  }
  let safe = name
  for (const source of sources) {
    const fields = source instanceof HTMLInputElement ? [source] : fewIn<HTMLInputElement>(source, 'input')
    for (const field of fields) if (field.value.length > 2 && secretKind(field)) safe = safe.replace(field.value, '')
  }
  return safe
}
