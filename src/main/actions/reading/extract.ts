import { z } from 'zod'
import type { Outcome } from '../../../shared/socket/protocol.ts'
import { lineOfCells } from '../../../shared/tasks/result.ts'
import { clip, count, essence } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import { inert, quoted } from '../../page/snapshot/format.ts'
import { Harvest } from '../../page/snapshot/harvest.ts'
import { LONG_BUDGET } from '../../page/snapshot/snapshot.ts'
import { findOne } from '../../page/locate/target.ts'
import { toCsv } from '../../../shared/text/csv.ts'
import { describeSaved } from '../../../shared/tasks/step-output.ts'
import { defineAction, flag, target as targetArgument, type ActionContext, type Output, type Steps } from '../action.ts'

const MOST_PAGES = 200

function pickColumns(available: string[], wanted: string | undefined): string[] {
  if (!wanted?.trim()) return available
  return wanted.split(',').map((name) => {
    const exact = available.filter((column) => essence(column) === essence(name))
    const found = exact.length > 0 ? exact : available.filter((column) => essence(column).includes(essence(name)))
    if (found.length === 1) return found[0]!
    throw new ActionError(
      `${quoted(name.trim())} does not name one column. The columns are ${available.map(quoted).join(', ')}.`,
    )
  })
}

/** Reads every page. Returns what the rows cover, or the outcome of a pager click that needs the user. */
async function gather({ page }: ActionContext, harvest: Harvest, steps: Steps): Promise<string | Outcome> {
  for (let pages = 1; ; pages++) {
    const gained = await harvest.sweep()
    const from = `from ${count(pages, 'page')}`
    if (harvest.isFull || pages === MOST_PAGES) return `${from}, which is the limit: there may be more`
    if (pages > 1 && gained === 0) return `from ${count(pages - 1, 'page')}, until the pager gave nothing new`
    if (!harvest.nextPage) return `${from}, to the end of the list`
    const ref = page.refs.show(harvest.nextPage.world, harvest.nextPage.id)
    const outcome = await steps.run({ action: 'click', args: { target: `@${ref}` } })
    if (outcome.status === 'needs_user') return outcome
    if (outcome.status !== 'done') return `${from}; the next could not be opened: ${outcome.text.split('\n')[0]}`
  }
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

    const run = async (steps: Steps): Promise<Output | Outcome> => {
      await harvest.readVisible()
      pickColumns(harvest.columns, args.columns)
      const coverage = all ? await gather(context, harvest, steps) : harvest.describeRest()
      if (typeof coverage !== 'string') return coverage

      const columns = pickColumns(harvest.columns, args.columns)
      const table = harvest.rows.map((row) => columns.map((column) => row[column] ?? ''))
      const rows = table.map((cells) => Object.fromEntries(columns.map((column, index) => [column, cells[index]])))
      const stated =
        harvest.stated && harvest.stated !== rows.length ? ` The page says that it has ${harvest.stated}.` : ''
      const header = `${count(rows.length, 'row')} ${coverage}.${stated}`
      const data = { columns, rows, coverage: header }
      const asRow = (cells: string[]): string => lineOfCells(cells.map(inert))
      if (format === 'csv') {
        const file = await space.saveFile(`${page.title || 'table'}.csv`, toCsv([columns, ...table]))
        const sample = [columns, ...table.slice(0, 2)].map((cells) => clip(asRow(cells), 300))
        return {
          text: [header, describeSaved(file), ...sample].join('\n'),
          files: [file],
          data: { columns, coverage: header },
        }
      }
      const asJson = (row: object, index: number): string =>
        `${index === 0 ? '[' : ''}${inert(JSON.stringify(row))}${index === rows.length - 1 ? ']' : ','}`
      const lines = format === 'json' ? rows.map(asJson) : [columns, ...table].map(asRow)
      return { text: await page.pager.first({ header, lines }, LONG_BUDGET), data }
    }
    return { summary: format === 'csv' ? 'Save the list as a CSV file' : 'Read the list', run }
  },
})
