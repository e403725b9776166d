import { isUtf8 } from 'node:buffer'
import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { parse } from 'csv-parse/sync'
import { messageOf } from '../../shared/text/strings.ts'
import { essence } from '../../shared/text/words.ts'

export interface Sheet {
  columns: string[]
  /** `line` is the row's number in a spreadsheet. There is a cell for each column. */
  rows: { line: number; cells: string[] }[]
}

const LARGEST_FILE_BYTES = 20_000_000
const DELIMITERS = [',', ';', '\t', '|']
const MOST_TITLE_ROWS = 20

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252'
}

/** A file's text as an editor or a spreadsheet saved it, with `\n` for each line break. `name` is for errors. */
export function textIn(bytes: Uint8Array, name: string): string {
  const decoder = new TextDecoder(encodingOf(bytes))
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no euro sign.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode()
  if (text.includes('\0')) throw new Error(`${name} is not a text file. Save it as CSV or as plain text, in UTF-8.`)
  return text.replace(/\r\n?/g, '\n')
}

export async function readTextFile(path: string, largestBytes = LARGEST_FILE_BYTES): Promise<string> {
  const name = basename(path)
  const found = await stat(path).catch(() => undefined)
  if (!found?.isFile()) throw new Error(`There is no file at ${path}.`)
  if (found.size > largestBytes) throw new Error(`${name} is too large: the limit is ${largestBytes / 1e6} MB.`)
  return textIn(await readFile(path), name)
}

function filled(cells: string[]): number {
  return cells.filter((cell) => cell.trim()).length
}

function best<Item>(items: Item[], score: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => score(b) - score(a))[0]
}

/**
 * Reads CSV, whatever its delimiter. Its header is the row that names most of the `wanted` columns, or else the
 * first full one, so a title above it does no harm. Empty rows are left out.
 */
export function sheetIn(content: string, name: string, wanted: string[] = []): Sheet {
  const [, stated, text = ''] = /^(?:"?sep=(.)"?\n)?(.*)$/is.exec(content)!
  const options = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' }
  const names = new Set(wanted.map(essence))
  const merit = (cells: string[]): number => {
    const named = cells.filter((cell) => names.has(essence(cell))).length
    return named > 0 ? named * 1000 + filled(cells) : filled(cells)
  }
  const headers = (stated ? [stated] : DELIMITERS).flatMap((delimiter) =>
    parse(text, { ...options, delimiter, to: MOST_TITLE_ROWS, skip_records_with_error: true }).map((cells, index) => ({
      delimiter,
      cells,
      index,
    })),
  )
  // Decimal commas may split a row into as many cells as the header above it has, so of equals the earliest wins.
  const header = best(headers, ({ cells, index }) => merit(cells) - index / MOST_TITLE_ROWS)
  if (!header || filled(header.cells) === 0) throw new Error(`${name} is empty.`)

  let records: string[][]
  try {
    // With one column, a spreadsheet quotes only its own delimiter, which could be any of them.
    records = parse(text, { ...options, delimiter: header.cells.length > 1 ? header.delimiter : '\0' })
  } catch (error) {
    throw new Error(`${name} is damaged. ${messageOf(error)}.`, { cause: error })
  }
  const columns = header.cells.map((cell) => cell.trim())
  const rows = records
    .map((cells, index) => ({ line: index + 1, cells }))
    .filter(({ line, cells }) => line > header.index + 1 && filled(cells) > 0 && !cells[0]!.startsWith('```'))
  const tooWide = rows.find(({ cells }) => filled(cells.slice(columns.length)) > 0)
  if (tooWide)
    throw new Error(
      `Row ${tooWide.line} of ${name} has more cells than the header. Put quotes around a value that holds "${header.delimiter}".`,
    )
  return { columns, rows: rows.map(({ line, cells }) => ({ line, cells: columns.map((_, at) => cells[at] ?? '') })) }
}

export async function readCsvFile(path: string, wanted?: string[]): Promise<Sheet> {
  return sheetIn(await readTextFile(path), basename(path), wanted)
}
