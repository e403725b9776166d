import type { Element, Nodes } from 'hast'
import { addressOf, elementsIn, isTotalRow, parseAnswer, textOf } from '../../../shared/tasks/answer.ts'
import { nameOf } from '../../../shared/tasks/files.ts'
import type { Verdict } from '../../../shared/tasks/result.ts'
import { readAddress } from '../../../shared/text/values/names.ts'
import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import type { Convention, Span, Value } from '../../../shared/text/values/value.ts'
import { phraseOf } from '../../../shared/text/words.ts'
import type { Sighting } from './views.ts'

/** Something in the answer that can be looked up, and what has come of it so far. */
export interface Claim extends Span {
  text: string
  /** Words that must be seen together. A claim with no phrase has exactly one value. */
  phrase?: string
  values: Value[]
  /** The header above its cell. */
  column?: string
  /** What to look up if the whole is not found. */
  pieces?: Claim[]
  verdict: Verdict
  sighting?: Sighting
  note?: string
  /** The step that computed it. */
  step?: number
}

export interface Row extends Span {
  cells: Claim[][]
  /** It sums up the others. */
  isTotal: boolean
}

export interface Table extends Span {
  header: string[]
  rows: Row[]
}

export interface Claims {
  text: string
  prose: Claim[]
  tables: Table[]
  /** The items of each list. */
  lists: Span[][]
  /** What the answer strikes out. */
  struck: Span[]
}

const QUOTED = /(?<![\p{L}\d])"([^"\n]{3,200})"|“([^”\n]{3,200})”/gu
const BLANK = /^(?:n\/?a|none|unknown|not (?:found|shown|listed|given|available|stated))$/i
const JOINING = /^ (?:(?:at|on|and|or|to|of|from|by|in|per|the|x|about) )*$/

export function isWithin(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end
}

export function allOf({ prose, tables }: Claims): Claim[] {
  const cells = tables.flatMap(({ rows }) => rows.flatMap((row) => row.cells.flat()))
  return [...prose, ...cells].toSorted((a, b) => a.start - b.start)
}

function claimOf(value: Value, column?: string): Claim {
  const { start, end, text } = value
  const pieces = value.parts?.map((part) => claimOf(part, column))
  return { start, end, text, values: [value], column, pieces, verdict: 'unverified' }
}

function shifted(value: Value, by: number): Value {
  const parts = value.parts?.map((part) => shifted(part, by))
  return { ...value, start: value.start + by, end: value.end + by, parts }
}

/** Flattens the answer's tree to text, and finds the claims in each part of it. */
class AnswerReader {
  text = ''
  readonly spans = new Map<Element, Span>()
  convention: Convention = {}

  walk(node: Nodes): void {
    const start = this.text.length
    if (node.type === 'text') this.text += node.value
    else if ('children' in node) for (const child of node.children) this.walk(child)
    if (node.type === 'element') this.spans.set(node, { start, end: this.text.length })
  }

  valuesIn({ start, end }: Span, text = this.text): Value[] {
    return scan(text.slice(start, end), this.convention).map((value) => shifted(value, start))
  }

  /** A claim on the span's words, or none if they only join two values. */
  phrase(span: Span, column?: string): Claim[] {
    const raw = this.text.slice(span.start, span.end)
    const text = raw.replace(/^[\s,;:()·/–—]+|[\s,;:(·/–—]+$/g, '')
    const start = span.start + raw.indexOf(text)
    const end = start + text.length
    // The last word before an ellipsis may be half of one.
    const whole = text.replace(/(?<=\s)\S*(?:…|\.\.\.)$/, '')
    const phrase = phraseOf(whole)
    const values = this.valuesIn({ start, end: start + whole.length })
    return JOINING.test(phrase) || !phrase.trim()
      ? []
      : [{ start, end, text, phrase, values, column, verdict: 'unverified' }]
  }

  /** Claims on the addresses of links, unless a link's text already gives its address. */
  links(node: Nodes): Claim[] {
    return elementsIn(node, 'a', 'span').flatMap((link) => {
      const [text, span] = [addressOf(link) ?? '', this.spans.get(link)!]
      const reading = /^(https?:|\/)/i.test(text) ? readAddress(text) : undefined
      const isWrittenOut = this.valuesIn(span).some(({ keys }) => keys[0] === reading?.keys[0])
      return reading && !isWrittenOut ? claimOf({ ...reading, ...span, text }) : []
    })
  }

  cell(element: Element, column: string): Claim[] {
    const span = this.spans.get(element)!
    const text = textOf(element)
    const links = this.links(element)
    if (BLANK.test(text) || (links.length > 0 && /^(link|open|view|here|source|url|page|details)$/i.test(text)))
      return links
    const pieces: Claim[] = []
    let done = span.start
    const addWords = (end: number): void => {
      for (const run of this.text.slice(done, end).matchAll(/[^,;()·/\n]+/g))
        pieces.push(...this.phrase({ start: done + run.index, end: done + run.index + run[0].length }, column))
    }
    for (const value of this.valuesIn(span)) {
      // The number in "Widget 3" is part of the name.
      const isInName =
        value.kind === 'number' && !value.unit && /\p{Lu}\p{L}* $/u.test(this.text.slice(done, value.start))
      if (isInName) continue
      addWords(value.start)
      pieces.push(claimOf(value, column))
      done = value.end
    }
    addWords(span.end)
    const whole = pieces.length > 1 ? this.phrase(span, column)[0] : undefined
    return [...(whole ? [{ ...whole, pieces }] : pieces), ...links]
  }

  table(element: Element): Table {
    const [head, ...body] = elementsIn(element, 'tr')
    const header = elementsIn(head!, 'th').map(textOf)
    const rows = body.map((row, index): Row => {
      const cells = elementsIn(row, 'td')
      const label = cells.find((cell) => textOf(cell))
      const isTotal = isTotalRow(cells.map(textOf), index, body.length)
      const claims = cells.map((cell, column) => (isTotal && cell === label ? [] : this.cell(cell, header[column]!)))
      return { ...this.spans.get(row)!, cells: claims, isTotal }
    })
    return { ...this.spans.get(element)!, header, rows }
  }
}

/** `paths` are those of the task's files, which may hold spaces. */
export function claimsIn(answer: string, paths: string[]): Claims {
  const tree = parseAnswer(answer)
  const reader = new AnswerReader()
  reader.walk(tree)
  const { text, spans } = reader
  reader.convention = conventionOf(text)

  // What a claim has taken is blanked out, so that no value is claimed twice.
  let rest = text
  const prose: Claim[] = []
  const isFree = ({ start, end }: Span): boolean => !rest.slice(start, end).includes('\0')
  const take = ({ start, end }: Span): void =>
    void (rest = rest.slice(0, start) + '\0'.repeat(end - start) + rest.slice(end))
  const tables = elementsIn(tree, 'table').map((table) => reader.table(table))
  for (const body of elementsIn(tree, 'tbody')) take(spans.get(body)!)
  prose.push(...reader.links(tree).filter(isFree))

  for (const path of paths.flatMap((each) => [each, nameOf(each)])) {
    for (let start = rest.indexOf(path); start >= 0; start = rest.indexOf(path, start + 1)) {
      const end = start + path.length
      if (/[\w/\\-]/.test(rest[start - 1] ?? '') || /\w/.test(rest[end] ?? '')) continue
      prose.push(claimOf({ kind: 'address', text: path, start, end, keys: [`file:${path}`] }))
      take({ start, end })
    }
  }
  for (const { 0: quotation, index } of rest.matchAll(QUOTED)) {
    const span = { start: index + 1, end: index + quotation.length - 1 }
    const [only] = reader.valuesIn(span)
    if (!isFree(span) || (only?.start === span.start && only.end === span.end)) continue
    prose.push(...reader.phrase(span))
    take(span)
  }
  prose.push(...reader.valuesIn({ start: 0, end: text.length }, rest).map((value) => claimOf(value)))

  const lists = elementsIn(tree, 'ul', 'ol').map((list) => elementsIn(list, 'li').map((item) => spans.get(item)!))
  const struck = elementsIn(tree, 'del').map((element) => spans.get(element)!)
  return { text, prose: prose.toSorted((a, b) => a.start - b.start), tables, lists, struck }
}
