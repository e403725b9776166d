// What each step showed of its page, as lines and cells with their values read.
import { contentOf, rowGroupsIn, type ContentLine, type ControlWriter } from '../../../shared/results/content.ts'
import type { ResultItem } from '../../../shared/results/items.ts'
import { cellsOf, isControl, type ShownLine } from '../../../shared/results/lines.ts'
import { has } from '../../../shared/results/result.ts'
import type { PageVisit } from '../../../shared/results/sources.ts'
import type { Step } from '../../../shared/tasks/task.ts'
import { squash } from '../../../shared/text/strings.ts'
import { readAddress } from '../../../shared/text/values/names.ts'
import { negated } from '../../../shared/text/values/numbers.ts'
import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import { isCurrency, unitsIn } from '../../../shared/text/values/units.ts'
import type { Convention, Value } from '../../../shared/text/values/value.ts'
import { phraseOf } from '../../../shared/text/words.ts'

export interface Cell {
  text: string
  phrase: string
  values: Value[]
}

export interface SeenLine {
  view: View
  index: number
  text: string
  /** A view's first line is its `title`, whose two cells are the page's title and address. */
  kind: 'title' | 'row' | 'heading' | 'text'
  /** A heading's level. */
  level?: number
  /** A key for how the line starts, since the records of a list start alike. It is empty for plain text. */
  shape: string
  /** Text and headings have one cell. */
  cells: Cell[]
  /** The first row of its table, if this row has the same columns. */
  header?: SeenLine
  /** The values that are struck out, such as an old price. */
  struck?: Set<Value>
}

/** What one step showed. */
export interface View {
  step: Step
  page: PageVisit
  lines: SeenLine[]
  convention: Convention
  /** The currencies that it names apart from any amount, as in "Prices in EUR". */
  currencies: string[]
  /** The server answered with an error, so the address was only asked for. */
  isError: boolean
}

/** A place where a page showed something. */
export interface Sighting {
  line: SeenLine
  column: number
  /** It is missing when a phrase was seen. */
  value?: Value
}

/** All that the page says of a control. Quotation marks keep the links "1" and "284" from reading as 1 284. */
const everyWord: ControlWriter = (control, line) => {
  const { name, shows, value, options = [], states = [], href } = control
  const texts = [...new Set([name, shows, value, ...options])].filter(Boolean)
  const isAlone = texts.length === 1 && cellsOf(line).some((parts) => parts.length === 1 && parts[0] === control)
  const words = texts.map((text) => (isAlone || href ? text : `"${text}"`)).join(' ')
  return [words, ...[href, ...states].filter(Boolean).map((fact) => `(${fact})`)].join(' ')
}

/** What the page or its server said in an item that is not lines. Errand's words and the agent's are left out. */
function textsIn(item: ResultItem): string[] {
  if (item.kind === 'messages') return item.texts
  if (item.kind === 'outline') return item.headings
  if (item.kind === 'dialog') return [item.message]
  if (item.kind === 'http_error') return [`HTTP ${item.status}`]
  if (item.kind === 'element') return [item.element.name, item.element.href ?? '']
  return item.kind === 'tabs' ? item.tabs.map(({ title, url }) => `${title} (${url})`) : []
}

function asLines(item: ResultItem): ResultItem[] {
  if (item.kind === 'batched') return item.result.items.flatMap(asLines)
  return [item.kind === 'lines' ? item : { kind: 'lines', lines: textsIn(item).map((text) => ({ parts: [text] })) }]
}

function shapeOf({ kind, heading, number, parts: [first] }: ShownLine, { text, values }: Cell): string {
  const start = number ? `${number}. `.length : 0
  const label = /^[\p{L} ]{2,24}:/u.exec(text)?.[0]
  const opening = first && isControl(first) ? first.role : (label ?? values.find((each) => each.start === start)?.kind)
  return kind === 'row' ? kind : [kind, heading, opening].filter(Boolean).join(' ')
}

/** An extracted cell is Markdown, so it has its struck-out text between tildes. */
function struckIn({ text, values }: Cell, marked: string[]): Value[] {
  if (marked.length === 0 && !text.includes('~~')) return []
  const spans = [...marked.map(squash), ...(text.match(/~~.+?~~/g) ?? [])].map(
    (part) => [text.indexOf(part), part.length] as const,
  )
  return values.filter(({ start, end }) => spans.some(([at, length]) => at >= 0 && start < at + length && end > at))
}

/** "Was $80, now $70" strikes a price out in words. */
function formerIn({ text, values }: Cell): Value[] {
  const isFormer = ({ start, unit }: Value): boolean =>
    isCurrency(unit) && /(?:^|[(·\d] ?|\d, )(?:was|statt):? $/i.test(text.slice(0, start))
  return values.length > 1 ? values.filter(isFormer) : []
}

/** In a table, (450) is negative. Under "Revenue ($ millions)", 4.2 is also 4,200,000. */
function asInAccounts(written: Cell, heading: string): Cell {
  const debit = /^\(\d+\)$/.test(written.text) ? negated(written.values[0]!) : undefined
  const cell = debit ? { ...written, values: [debit] } : written
  const name = /\b(thousand|million|billion)s?\b/i.exec(heading)?.[1]?.toLowerCase()
  if (!name || cell.values.length !== 1 || cell.values[0]!.kind !== 'number') return cell
  const value = cell.values[0]!
  return { ...cell, values: [{ ...value, implies: scan(`${value.number} ${name}`)[0]?.keys }] }
}

function readView(step: Step, page: PageVisit, before: View[], known: Map<string, Cell>): View {
  const content = contentOf(step.items.flatMap(asLines), everyWord)
  const earlier = before.findLast((view) => view.page.url === page.url)
  const convention = conventionOf(content.map(({ text }) => text).join('\n'), earlier?.convention ?? { base: page.url })
  // Only the step that loads a page is told its status, so a later look at the same page inherits it.
  const isStillError =
    earlier !== undefined && earlier === before.at(-1) && earlier.isError && step.action !== 'navigate'
  const isError = isStillError || has(step.items, 'http_error')
  const view: View = { step, page, lines: [], convention, currencies: [], isError }
  // Menus, dates and statuses recur from step to step.
  const cellOf = (text: string): Cell => {
    const key = `${convention.decimalComma} ${convention.dayFirst} ${text.includes('/') ? page.url : ''} ${text}`
    const cell = known.get(key) ?? { text, phrase: phraseOf(text), values: scan(text, convention) }
    known.set(key, cell)
    return cell
  }
  const lineOf = ({ text, cells: texts, isHeading, source, struck: marked }: ContentLine, index: number): SeenLine => {
    const cells = (texts ?? [text]).map(cellOf)
    const kind = texts ? 'row' : isHeading ? 'heading' : 'text'
    const struck = new Set(
      cells.flatMap((cell, column) => [...struckIn(cell, marked[column] ?? []), ...formerIn(cell)]),
    )
    const shape = shapeOf(source, cells[0]!)
    return {
      view,
      index: index + 1,
      text,
      kind,
      level: source.heading,
      shape,
      cells,
      struck: struck.size > 0 ? struck : undefined,
    }
  }

  const address = isError ? undefined : readAddress(page.url)
  const values = address ? [{ ...address, text: page.url, start: 0, end: page.url.length }] : []
  const cells = [cellOf(page.title), { text: page.url, phrase: phraseOf(URL.parse(page.url)?.hostname ?? ''), values }]
  const text = `${page.title}\n${page.url}`.trim()
  const seen = new Map(content.map((line, index) => [line, lineOf(line, index)]))
  view.lines = [{ view, index: 0, text, kind: 'title', shape: 'title', cells }, ...seen.values()]
  for (const [header, ...rows] of rowGroupsIn(content))
    for (const row of rows) if (row.cells!.length === header!.cells!.length) seen.get(row)!.header = seen.get(header!)
  const scale =
    content.find(({ text: words }) => words.length < 120 && /\bin (?:thousands|millions|billions)\b/i.test(words))
      ?.text ?? ''
  for (const line of view.lines)
    if (line.header && !line.struck)
      line.cells = line.cells.map((cell, at) => asInAccounts(cell, `${line.header!.cells[at]!.text} ${scale}`))

  const unpriced = view.lines.flatMap((line) => line.cells).filter((cell) => !cell.values.some(({ unit }) => unit))
  const naming = unpriced.filter((cell) => /\p{Sc}|\b[A-Z]{3}\b|dollars|euros/u.test(cell.text))
  view.currencies = naming.flatMap((cell) => unitsIn(cell.text)).filter(isCurrency)
  return view
}

// A step never changes, and an answer that was sent back is checked again, so each step is read once.
const read = new WeakMap<Step, View>()

export function viewsOf(steps: Step[]): View[] {
  const views: View[] = []
  const known = new Map<string, Cell>()
  for (const step of steps) {
    if (!step.page) continue
    if (!read.has(step)) read.set(step, readView(step, step.page, views, known))
    views.push(read.get(step)!)
  }
  return views
}
