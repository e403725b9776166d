import { z } from 'zod'
import { quoted } from '../../../shared/results/inert.ts'
import type { ResultItem } from '../../../shared/results/items.ts'
import { rowLine, type ShownLine } from '../../../shared/results/lines.ts'
import { done } from '../../../shared/results/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import { ActionError } from '../../page/errors.ts'
import { coverageOf } from '../../page/lists/coverage.ts'
import { ListReader } from '../../page/lists/list-reader.ts'
import { tableOf } from '../../page/lists/list-table.ts'
import { findOne } from '../../page/locate/target.ts'
import { LONG_BUDGET } from '../../page/snapshot/look.ts'
import type { Listing } from '../../page/snapshot/paging.ts'
import { tableFile } from '../../store/table-file.ts'
import { defineAction, flag, target as targetArgument, type Output, type Steps } from '../action.ts'
import { readAllPages } from './all-pages.ts'

const LONGEST_SAMPLE = 300
const SUMMARIES: Record<string, string> = { csv: 'Save the list as a CSV file', xlsx: 'Save the list as an Excel file' }

function pickColumns(available: string[], wanted: string | undefined, hasOthers = false): string[] {
  if (!wanted?.trim()) return available
  return wanted.split(',').map((name) => {
    const exact = available.filter((column) => essence(column) === essence(name))
    const found = exact.length > 0 ? exact : available.filter((column) => essence(column).includes(essence(name)))
    if (found.length === 1) return found[0]!
    throw new ActionError(
      'unsuitable',
      `${quoted(name.trim())} does not name one column. The columns are ${available.map(quoted).join(', ')}.`,
      hasOthers ? 'The grid has others that it has not drawn: use all.' : undefined,
    )
  })
}

/** The start of a row, to show what a saved file holds. */
function sampleOf(cells: string[]): ShownLine {
  let left = LONGEST_SAMPLE
  return rowLine(
    cells.flatMap((cell) => ((left -= cell.length) + cell.length > 0 ? clip(cell, left + cell.length) : [])),
  )
}

export const extract = defineAction({
  name: 'extract',
  description: 'Table or list as rows with link URLs. all follows pagers; csv/xlsx saves.',
  help: 'Reads a table or a repeated list as rows, with the addresses of its links, and says how much of it they cover.',
  arguments: {
    target: targetArgument
      .optional()
      .describe("The table or list, or anything in it; the page's main one unless given"),
    columns: z.string().optional().describe('The columns to keep, separated by commas'),
    all: flag('Read every page, and scroll through a virtual list or grid'),
    format: z
      .enum(['table', 'json', 'csv', 'xlsx'])
      .optional()
      .describe('`csv` and `xlsx` save a file and return its path'),
  },
  positionals: ['target'],
  examples: ['extract', 'extract "#orders" --all --format csv', 'extract --columns "Order,Total" --format json'],
  readOnly: false,
  offered: 'always',
  async plan(context, { all, format = 'table', ...args }) {
    const { page, space, signal } = context
    const reader = new ListReader(page, args.target ? await findOne(page, args.target) : undefined, signal)

    const run = async (steps: Steps): Promise<Output> => {
      const start = await reader.glance()
      // A wrong name is refused before any page is turned.
      if (all && !start.hidesColumns) pickColumns(tableOf([start]).columns, args.columns)
      if (!all && !start.showsEnd && !start.pager.next) start.isStill = !(await reader.noticesScrolling())
      const read = all ? await readAllPages(page, reader, start, steps) : { pages: [start] }
      if ('status' in read) return read
      const table = tableOf(read.pages)
      const coverage = coverageOf(read.pages, read.stop)
      const columns = pickColumns(table.columns, args.columns, coverage.columns && !all)
      const places = columns.map((column) => table.columns.indexOf(column))
      const rows = table.rows.map((row) => places.map((at) => row[at]!))
      const header: ResultItem = { kind: 'table', columns, rows: rows.length, coverage }

      if (format === 'csv' || format === 'xlsx') {
        const file = await space.saveFile(
          `${page.title || 'table'}.${format}`,
          await tableFile([columns, ...rows], format),
        )
        return done(
          header,
          { kind: 'download', file },
          { kind: 'lines', lines: [columns, ...rows.slice(0, 2)].map(sampleOf) },
        )
      }
      const listing: Listing =
        format === 'json'
          ? { header, lines: rows.map(rowLine), style: 'json', columns }
          : { header, lines: [columns, ...rows].map(rowLine) }
      const list = { selector: start.selector, asides: table.asides }
      return { ...done(...(await page.pager.first(listing, LONG_BUDGET))), rows, list }
    }
    return { summary: SUMMARIES[format] ?? 'Read the list', run }
  },
})
