import { z } from 'zod'
import { quoted } from '../../../shared/results/inert.ts'
import type { ActionResult, Coverage, ResultItem } from '../../../shared/results/items.ts'
import { rowLine, type ShownLine } from '../../../shared/results/lines.ts'
import { done, itemOf } from '../../../shared/results/result.ts'
import { toCsv } from '../../../shared/text/csv.ts'
import { clip } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import { ActionError } from '../../page/errors.ts'
import { findOne } from '../../page/locate/target.ts'
import { Harvest } from '../../page/snapshot/harvest.ts'
import { LONG_BUDGET } from '../../page/snapshot/look.ts'
import type { Listing } from '../../page/snapshot/paging.ts'
import { defineAction, flag, target as targetArgument, type ActionContext, type Output, type Steps } from '../action.ts'

const MOST_PAGES = 200
const LONGEST_SAMPLE = 300

function pickColumns(available: string[], wanted: string | undefined): string[] {
  if (!wanted?.trim()) return available
  return wanted.split(',').map((name) => {
    const exact = available.filter((column) => essence(column) === essence(name))
    const found = exact.length > 0 ? exact : available.filter((column) => essence(column).includes(essence(name)))
    if (found.length === 1) return found[0]!
    throw new ActionError(
      'unsuitable',
      `${quoted(name.trim())} does not name one column. The columns are ${available.map(quoted).join(', ')}.`,
    )
  })
}

/** Reads every page. Returns what the rows cover, or the result of a pager click that needs the user. */
async function gather({ page }: ActionContext, harvest: Harvest, steps: Steps): Promise<Coverage | ActionResult> {
  for (let pages = 1; ; pages++) {
    const gained = await harvest.sweep()
    if (harvest.isFull || pages === MOST_PAGES) return { pages, end: 'limit' }
    if (pages > 1 && gained === 0) return { pages: pages - 1, end: 'pager_repeated' }
    if (!harvest.nextPage) return { pages, end: 'last_page' }
    const ref = page.refs.show(harvest.nextPage.world, harvest.nextPage.id)
    const result = await steps.run({ action: 'click', args: { target: `@${ref}` } })
    if (result.status === 'needs_user') return result
    if (result.status !== 'done') return { pages, end: 'pager_failed', failure: itemOf(result.items, 'error') }
  }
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
  description: 'Get a table or list as rows, with link URLs. all follows pagers; csv saves a file.',
  help: 'Reads a table or a repeated list as rows, with the addresses of its links, and says how much of it they cover.',
  arguments: {
    target: targetArgument
      .optional()
      .describe("The table or list, or anything in it; the page's main one unless given"),
    columns: z.string().optional().describe('The columns to keep, separated by commas'),
    all: flag('Follow the pager and scroll through a virtual list'),
    format: z.enum(['table', 'json', 'csv']).optional().describe('`csv` saves a file and returns its path'),
  },
  positionals: ['target'],
  examples: ['extract', 'extract "#orders" --all --format csv', 'extract --columns "Order,Total" --format json'],
  readOnly: false,
  offered: 'always',
  async plan(context, { all, format = 'table', ...args }) {
    const { page, space, signal } = context
    const harvest = new Harvest(page, args.target ? await findOne(page, args.target) : undefined, signal)

    const run = async (steps: Steps): Promise<Output> => {
      await harvest.readVisible()
      pickColumns(harvest.columns, args.columns)
      const reach = all ? await gather(context, harvest, steps) : { end: harvest.reach }
      if ('status' in reach) return reach
      const columns = pickColumns(harvest.columns, args.columns)
      const rows = harvest.rows.map((row) => columns.map((column) => row[column] ?? ''))
      const coverage = { ...reach, stated: harvest.stated }
      const header: ResultItem = { kind: 'table', columns, rows: rows.length, coverage }

      if (format === 'csv') {
        const file = await space.saveFile(`${page.title || 'table'}.csv`, toCsv([columns, ...rows]))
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
      return { ...done(...(await page.pager.first(listing, LONG_BUDGET))), rows }
    }
    return { summary: format === 'csv' ? 'Save the list as a CSV file' : 'Read the list', run }
  },
})
