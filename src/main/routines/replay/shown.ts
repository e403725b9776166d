import { cellsOfLine } from '../../../shared/tasks/result.ts'
import { squash } from '../../../shared/text/strings.ts'
import { APPROVED, isOutcome, rowsOfJson } from '../../../shared/tasks/step-output.ts'

/** A line of a step's output as a person sees it on the page, without refs and marks. */
export interface ShownLine {
  text: string
  /** Set for a row of a table. */
  cells?: string[]
  isHeading?: boolean
  isMenu?: boolean
  /** It holds nothing but links, buttons and fields. */
  isControls?: boolean
}

export interface Table {
  columns: string[]
  rows: string[][]
}

const STRING = '"(?:[^"\\\\]|\\\\.)*"'
const CONTROL = new RegExp(
  `(?<![\\w.])@\\d+(?: \\[[\\w -]+\\])?(?: (${STRING}))?(?: = (${STRING}))?(?: of ${STRING}(?:, ${STRING})*)?(?: \\((?:${STRING}|[^()"])*\\))?`,
  'g',
)
// A page's own line that starts like these is escaped in a snapshot.
const OWN_LINE =
  /^(v\d+ "|(above|below|more|note|gone|url|download|tab|dialog|covered|main|aside|footer|frame|error|briefly):)/
// Further down, these are a page's words.
const DIALOG_ANSWER = new RegExp(`^(?:${APPROVED}\n)?(?:Accepted|Dismissed)\\..*`)

function unquoted(text: string | undefined): string | undefined {
  try {
    return text && (JSON.parse(text) as string)
  } catch {
    return text
  }
}

function plain(text: string): string {
  const words = text
    .replace(CONTROL, (_, name?: string, value?: string) =>
      [unquoted(name), unquoted(value)].filter(Boolean).join(': '),
    )
    .replace(/\[((?:[^[\]\\]|\\.)*)\]\([^\s)]*\)/g, '$1')
  return squash(words).replaceAll('＠', '@')
}

function proseLine(line: string): ShownLine {
  const body = line.replace(/^(#{1,6} |- |nav: |\\)/, '')
  const isControls = body.replace(CONTROL, '').trim() === ''
  // "Add to cart" beside a price is no part of what the line says.
  const said = isControls ? body : body.replace(CONTROL, (control) => (/^@\d+ \[button\]/.test(control) ? '' : control))
  return { text: plain(said), isHeading: line.startsWith('#'), isMenu: line.startsWith('nav: '), isControls }
}

function rowLine(cells: string[]): ShownLine {
  const texts = cells.map(plain)
  return { text: texts.filter(Boolean).join(' | '), cells: texts }
}

export function shownLines(output: string): ShownLine[] {
  return output
    .replace(DIALOG_ANSWER, '')
    .split('\n')
    .filter((line) => !OWN_LINE.test(line) && !isOutcome(line))
    .flatMap((line) =>
      line.startsWith('|') ? rowLine(cellsOfLine(line)) : (rowsOfJson(line)?.map(rowLine) ?? proseLine(line)),
    )
    .filter(({ text }) => text)
}

/** Each run of rows, with its first row as the header. */
export function tablesIn(lines: ShownLine[]): Table[] {
  const tables: Table[] = []
  for (const [index, { cells }] of lines.entries()) {
    if (cells && lines[index - 1]?.cells) tables.at(-1)!.rows.push(cells)
    else if (cells) tables.push({ columns: cells, rows: [] })
  }
  return tables
}
