import { plainWords } from '../../../../shared/text/words.ts'
import type { Content } from './content.ts'
import { lastingFields, shapeOf } from './identity.ts'

/** What went on in the page when it stored a record. */
export interface Occasion {
  /** Since the record was last stored, the agent has done nothing but look. */
  hasOnlyLooked: boolean
  /** The address of the link that was clicked. */
  href?: string
}

interface StoredRecord {
  values: Map<string, string>
  /** The fields that have been seen to follow what is shown. */
  viewFields: Set<string>
}

const MOST_FIELDS = 12
const MOST_RECORDS = 200

function fragmentOf(url: string): string {
  const fragment = URL.canParse(url) ? new URL(url).hash.slice(1) : ''
  return new URLSearchParams(`f=${fragment}`).get('f')!
}

const sortedWords = (text = ''): string => plainWords(text).split(' ').toSorted().join(' ')

/** A record that is larger, or holds a list of records, is the app's data and not a note of what is open. */
function valuesOf(content: Content): Map<string, string> | undefined {
  if (content.message.method !== 'PUT' || content.message.digest || content.fields.length > MOST_FIELDS)
    return undefined
  const fields = lastingFields(content)
  const values = new Map(fields)
  return values.size === fields.length ? values : undefined
}

function differences(before: Map<string, string>, now: Map<string, string>): string[] {
  return [...new Set([...before.keys(), ...now.keys()])].filter((name) => before.get(name) !== now.get(name))
}

/** Some pages store what is open in a record like any other. It is known by how it behaves, whatever it is called. */
export class StoredViews {
  private readonly records = new Map<string, StoredRecord>()

  /** The page has stored this by itself. A field that spells the page's own fragment mirrors the address. */
  noteOwn(content: Content, pageUrl: string): void {
    const values = valuesOf(content)
    const shape = shapeOf(content)
    if (!values || (this.records.size >= MOST_RECORDS && !this.records.has(shape))) return
    const viewFields = this.records.get(shape)?.viewFields ?? new Set()
    const place = plainWords(fragmentOf(pageUrl))
    // A record that is named after the place is the thing shown there.
    const isOfPlace = !/\p{L}/u.test(place) || plainWords(content.url.pathname.replaceAll('%20', ' ')).includes(place)
    for (const [name, value] of values) if (!isOfPlace && plainWords(value) === place) viewFields.add(name)
    this.records.set(shape, { values, viewFields })
  }

  /** A change has left, so the next version is compared with this one. */
  noteChanged(content: Content): void {
    const record = this.records.get(shapeOf(content))
    if (record) record.values = valuesOf(content) ?? record.values
  }

  /** Whether it is one of the page's own records, and differs from the last version only in what is shown. */
  isView(content: Content, { hasOnlyLooked, href = '' }: Occasion): boolean {
    const record = this.records.get(shapeOf(content))
    const values = record && valuesOf(content)
    if (!values) return false
    const target = fragmentOf(href)
    const followsView = (name: string): boolean => {
      const [before = '', now = ''] = [record.values.get(name), values.get(name)]
      // Sorting a list is a look, and the list is still data.
      if (hasOnlyLooked) return sortedWords(before) !== sortedWords(now)
      // What the link names has joined what was open.
      return target !== '' && before !== '' && sortedWords(now) === sortedWords(`${before} ${target}`)
    }
    const changed = differences(record.values, values)
    if (!changed.every((name) => record.viewFields.has(name) || followsView(name))) return false
    for (const name of changed) record.viewFields.add(name)
    record.values = values
    return true
  }
}
