// What a held message really sends, in a form that a person can read.
import { unescape } from 'node:querystring'
import type { ShownField } from '../../../../shared/page/card-reading.ts'
import { isSecretField } from '../../../../shared/secrets/names.ts'
import { plainWords } from '../../../../shared/text/words.ts'
import type { Content } from '../../policy/messages/content.ts'
import { leafOf, type Field } from '../../policy/messages/fields.ts'
import { isPlumbing } from '../../policy/messages/names.ts'

const MOST_ENDPOINTS = 20
const NAMES_A_RECORD = /^(name|title|label|subject|text)$/i
const TECHNICAL =
  /\b(referr?er|session|(msg|request|client|trace) id|timestamp|(saved|updated|created) (at|on)|^created$|modified|revision|jsonrpc|framed|remote|unlock|version)\b/

/** `variables.input.dueDate` reads "Due date". */
export function readableName(name: string): string {
  const words = plainWords(leafOf(name))
  return words ? words[0]!.toUpperCase() + words.slice(1) : 'Content'
}

export function shownValue([name, value]: Field): ShownField {
  const isSecret = isSecretField(leafOf(name), value) || isPlumbing(leafOf(name))
  const kind = isSecret ? 'secret' : /^(code|source|script|sql|command)$/.test(leafOf(name)) ? 'code' : 'text'
  return { kind, label: readableName(name), name, value: isSecret ? '' : value }
}

function isForPeople([name, value]: Field, { operations, documents }: Content): boolean {
  const isTechnical = isPlumbing(leafOf(name)) || TECHNICAL.test(plainWords(leafOf(name))) || /^headers?\./.test(name)
  return !isTechnical && !/^(\{\}|\[\])?$/.test(value) && !operations.includes(value) && !documents.includes(value)
}

export function valuesOf(content: Content): ShownField[] {
  return content.fields.filter((field) => isForPeople(field, content)).map(shownValue)
}

/** The name of the record that a request stores or removes, where its address ends in one. */
export function recordNamedBy({ message: { method }, fields, lastStep, url }: Content): string | undefined {
  if (!['PUT', 'PATCH', 'DELETE'].includes(method) || !lastStep || !url.pathname.endsWith(lastStep)) return undefined
  const step = unescape(lastStep)
  const isName = fields.some(([name, value]) => NAMES_A_RECORD.test(name) && value === step)
  return isName || /\s|\.(?!json|php|aspx?)\w+$/.test(step) ? step : undefined
}

const parentOf = (name: string): string => name.slice(0, name.lastIndexOf('.') + 1)

/** Gives each value the name of the record that it is part of. A list's records follow one another, with the same keys. */
function byRecord(content: Content): ShownField[] {
  const records: Field[][] = []
  const open = new Map<string, Field[]>()
  for (const field of content.fields.filter((each) => isForPeople(each, content))) {
    let record = open.get(parentOf(field[0]))
    if (!record || record.some(([name]) => name === field[0])) records.push((record = []))
    open.set(parentOf(field[0]), record)
    record.push(field)
  }
  return records.flatMap((record) => {
    const title = record.find(([name]) => parentOf(name) && NAMES_A_RECORD.test(leafOf(name)))
    return record.map((field) => {
      const shown = shownValue(field)
      const owner =
        field === title || !title ? parentOf(field[0]) && readableName(parentOf(field[0]).slice(0, -1)) : title[1]
      return owner ? { ...shown, label: `${owner}: ${shown.label}` } : shown
    })
  })
}

/** `Map.groupBy`, which Node 20 lacks. */
function grouped(values: ShownField[], keyOf: (value: ShownField) => string): Map<string, ShownField[]> {
  const groups = new Map<string, ShownField[]>(values.map((value) => [keyOf(value), []]))
  for (const value of values) groups.get(keyOf(value))!.push(value)
  return groups
}

/** Those of `values` that `others` lacks. A value that comes twice must be there twice. */
function beyond(values: ShownField[], others: ShownField[]): ShownField[] {
  const keyOf = ({ label, value }: ShownField): string => `${label}\n${value}`
  const left = grouped(others, keyOf)
  return values.filter((value) => !left.get(keyOf(value))?.pop())
}

/** The last message that left for each endpoint, to show what differs when an app saves its whole state each time. */
export class LastSaves {
  private readonly saves = new Map<string, Content>()

  note(content: Content): void {
    const key = endpointOf(content)
    if (!key) return
    this.saves.delete(key)
    if (this.saves.set(key, content).size > MOST_ENDPOINTS) this.saves.delete(this.saves.keys().next().value!)
  }

  /** Gives nothing unless the message is a state that was saved before. A value that is gone has only `was`. */
  differences(content: Content): ShownField[] | undefined {
    const last = this.saves.get(endpointOf(content) ?? '')
    if (!last) return undefined
    const [before, now] = [byRecord(last), byRecord(content)]
    const [removed, added] = [beyond(before, now), beyond(now, before)]
    const kept = now.length - added.length
    // Two orders that are posted to one address are alike too, and the second replaces nothing.
    const isState =
      content.message.method === 'PUT' || (isList(before) && kept > Math.max(added.length, removed.length) * 3)
    if (!isState || removed.length + added.length === 0) return undefined
    const olds = grouped(removed, ({ label }) => label)
    const changed = added.map((value) => ({ ...value, was: olds.get(value.label)?.shift()?.value ?? '' }))
    return [...changed, ...[...olds.values()].flat().map((old) => ({ ...old, value: '', was: old.value }))]
  }
}

function isList(values: ShownField[]): boolean {
  return new Set(values.map(({ name }) => name)).size < values.length
}

function endpointOf({ message: { method, body }, url, operations }: Content): string | undefined {
  return /^\s*[[{]/.test(body) ? [method, url.origin, url.pathname, ...operations].join(' ') : undefined
}
