import type { Fact } from '../../../../shared/tasks/pause.ts'
import { clip } from '../../../../shared/text/strings.ts'

export const HIDDEN_VALUE = '(hidden)'

const LONGEST_VALUE = 4000
const LONGEST_COMPARED_WHOLE = 200
const KEPT_AROUND_AN_EDIT = 40

/** Two long texts without most of what they share at the start and the end, so that the edit can be seen. */
function aroundEdit(was: string, value: string): [string, string] {
  const shortest = Math.min(was.length, value.length)
  if (shortest <= LONGEST_COMPARED_WHOLE) return [was, value]
  let [start, end] = [0, 0]
  while (start < shortest && was[start] === value[start]) start++
  while (start + end < shortest && was.at(-1 - end) === value.at(-1 - end)) end++
  const [from, spare] = [Math.max(0, start - KEPT_AROUND_AN_EDIT), Math.max(0, end - KEPT_AROUND_AN_EDIT)]
  const part = (text: string): string => `${from ? '…' : ''}${text.slice(from, text.length - spare)}${spare ? '…' : ''}`
  return [part(was), part(value)]
}

/** The fact as a card can hold it. It says how much of a long value is left out. */
export function fitted(fact: Fact): Fact {
  const [was, value] = fact.was ? aroundEdit(fact.was, fact.value) : [undefined, fact.value]
  const omitted = value.length - LONGEST_VALUE
  return {
    label: clip(fact.label, 80) || 'Field',
    value: clip(value, LONGEST_VALUE),
    ...(was && { was: clip(was, LONGEST_VALUE) }),
    ...(omitted > 0 && { omitted }),
    ...(fact.style && { style: fact.style }),
  }
}

/** A fact, or none if it has no value. */
export function stated(label: string, value: string | undefined | false, style?: Fact['style']): Fact[] {
  return value ? [{ label, value, style }] : []
}
