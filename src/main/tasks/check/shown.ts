import { cellsOfLine, lineOfCells } from '../../../shared/tasks/result.ts'
import type { PageVisit, Step } from '../../../shared/tasks/task.ts'
import { readAddress } from '../../../shared/text/values/names.ts'
import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import { isCurrency, unitsIn } from '../../../shared/text/values/units.ts'
import type { Convention, Value } from '../../../shared/text/values/value.ts'
import { errorStatusIn, isOutcome, rowsOfJson, showsNewPage } from '../../../shared/tasks/step-output.ts'
import { phraseOf } from '../../../shared/text/words.ts'

export interface Cell {
  text: string
  phrase: string
  values: Value[]
}

/** A line that a page showed, without Errand's own words. */
export interface SeenLine {
  view: View
  index: number
  text: string
  /** How it starts. The first lines of a list's records start alike. */
  shape: string
  /** One, unless the line is a table's row. */
  cells: Cell[]
  /** The first row of its table. */
  header?: SeenLine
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

export const [ROW, TITLE] = ['row', 'title']
const UNSEEN =
  /^(?:more|gone|tab|box|tag|signature|selector|error|needs_user|covered|url|download):|^loc=|^## Page \d+$/
const QUOTING = /^(?:above|below|briefly|note):|^dialog: (?:alert|confirm|prompt) "/
const STARTS_WITH_PAGE = new Set(['navigate', 'snapshot', 'read'])
const NOT_THE_PAGES =
  /(?<![\w.])@(?:v\d+:e)?\d+(?: \[[\w-]+\])?(?: |$|(?=\|))| loc=(?:"(?:\\.|[^"\\])*"|[^\s"|])+|hint: "(?:\\.|[^"\\])*"(?:, )?/g

/** The lines of a step's output that came from the page. */
function pageLines({ output, state, action, recorded }: Step): string[] {
  const all = output.split('\n')
  const first = all.findIndex(showsNewPage)
  // An error repeats the model's words. Only a snapshot that follows it is the page's.
  if (state !== 'ok') return first < 0 ? [] : pageLines({ output: all.slice(first).join('\n'), state: 'ok' } as Step)
  if (action === 'find-best') return []
  if (action === 'tabs' && first < 0) return all.map((line) => line.replace(/^\d+ /, ''))
  const hasOutcome = first !== 0 && !STARTS_WITH_PAGE.has(action) && !recorded?.args.cursor
  return all.slice(hasOutcome ? 1 : 0).flatMap((line) => {
    if (showsNewPage(line) || UNSEEN.test(line) || isOutcome(line)) return []
    if (errorStatusIn(line)) return line
    return QUOTING.test(line) ? (line.match(/"(?:\\.|[^"\\])*"/g)?.join(', ') ?? []) : line
  })
}

function shapeOf(raw: string, { text, values }: Cell): string {
  const [, lead = '', role] = /^(#+ |- |\d+\. )?(@\d+ (?:\[[\w-]+\])?)?/.exec(raw)!
  const label = /^(?:- )?([\p{L} ]{2,24}):/u.exec(text)?.[1]
  const opening = role?.replace(/\d+ /, '') ?? label ?? values.find(({ start }) => start === lead.length)?.kind ?? ''
  return lead.replace(/\d+\./, '-') + opening
}

function joined(shape: string, cells: Cell[]): string {
  const texts = cells.map(({ text }) => text)
  return shape === ROW ? lineOfCells(texts) : texts.join('\n').trim()
}

function readView(step: Step, page: PageVisit, earlier: Convention | undefined, known: Map<string, Cell>): View {
  const raws = pageLines(step).filter((line) => line.trim())
  const convention = conventionOf(raws.join('\n'), earlier ?? { base: page.url })
  const isError = errorStatusIn(step.output) !== undefined
  const view: View = { step, page, lines: [], convention, currencies: [], isError }
  // Menus, dates and statuses recur from step to step.
  const cellOf = (text: string): Cell => {
    const key = `${convention.decimalComma} ${convention.dayFirst} ${text.includes('/') ? page.url : ''} ${text}`
    const cell = known.get(key) ?? { text, phrase: phraseOf(text), values: scan(text, convention) }
    known.set(key, cell)
    return cell
  }
  const add = (shape: string, cells: Cell[]): void => {
    // A row that spans the table, such as a record's details, does not end it.
    const above = view.lines
      .slice(-2)
      .findLast((line) => line.shape !== ROW || line.cells.length > 1 || cells.length === 1)
    const continues = shape === ROW && above?.shape === ROW && above.cells.length === cells.length
    const header = continues ? (above.header ?? above) : undefined
    view.lines.push({ view, index: view.lines.length, text: joined(shape, cells), shape, cells, header })
  }

  const address = isError ? undefined : readAddress(page.url)
  const values = address ? [{ ...address, text: page.url, start: 0, end: page.url.length }] : []
  add(TITLE, [cellOf(page.title), { text: page.url, phrase: phraseOf(URL.parse(page.url)?.hostname ?? ''), values }])
  for (const raw of raws) {
    const text = raw
      .replace(NOT_THE_PAGES, '')
      .replace(/ ?\(\)/g, '')
      .replaceAll('\\"', '"')
    const unquoted = (cell: string): string => cell.trim().replace(/^"([^"]*)"$/, '$1')
    const rows = text.startsWith('|') ? [cellsOfLine(text).map(unquoted)] : rowsOfJson(raw)
    for (const row of rows ?? []) add(ROW, row.map(cellOf))
    if (rows) continue
    const cell = cellOf(text.replace(/^\\/, ''))
    add(shapeOf(raw, cell), [cell])
  }
  const unpriced = view.lines.flatMap(({ cells }) => cells).filter((cell) => !cell.values.some(({ unit }) => unit))
  const naming = unpriced.filter(({ text }) => /\p{Sc}|\b[A-Z]{3}\b|dollars|euros/u.test(text))
  view.currencies = naming.flatMap(({ text }) => unitsIn(text)).filter(isCurrency)
  return view
}

// A step never changes, and an answer that was sent back comes again.
const read = new WeakMap<Step, View>()

export function viewsOf(steps: Step[]): View[] {
  const conventions = new Map<string, Convention>()
  const known = new Map<string, Cell>()
  return steps.flatMap((step) => {
    if (!step.page) return []
    const view = read.get(step) ?? readView(step, step.page, conventions.get(step.page.url), known)
    read.set(step, view)
    conventions.set(step.page.url, view.convention)
    return view
  })
}
