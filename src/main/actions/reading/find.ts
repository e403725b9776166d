import { z } from 'zod'
import type { ResultItem } from '../../../shared/results/items.ts'
import { done, note, told } from '../../../shared/results/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import { SCREEN_BUDGET } from '../../page/snapshot/look.ts'
import type { Listing } from '../../page/snapshot/paging.ts'
import { readPage, type PageLine, type PageReading } from '../../page/snapshot/reading.ts'
import { search, searchText } from '../../page/snapshot/search.ts'
import { defineAction, flag, type ActionContext } from '../action.ts'
import { searchLongFields } from './editors.ts'
import { readPdf } from './pdf-text.ts'

interface Query {
  text: string
  highlight?: boolean
}

type Found = Listing & { matches: number }

/** Selects the one place that has `text`, in whichever frame shows it. */
async function highlightIn(lines: PageLine[], text: string): Promise<void> {
  const worlds = [...new Set(lines.map(({ world }) => world))]
  const counts = await Promise.all(worlds.map((world) => world.call('highlight', text)))
  const places = counts.reduce((sum, each) => sum + each, 0)
  if (places === 0)
    throw new ActionError('unsuitable', 'Nothing was highlighted: the page does not show exactly that text.')
  if (places > 1) throw new ActionError('ambiguous', 'That text is on the page more than once. Give more of its words.')
}

async function inPdf(context: ActionContext, { url }: PageReading, { text, highlight }: Query): Promise<Found> {
  if (highlight) throw new ActionError('unsuitable', 'Text in a PDF cannot be highlighted.', 'Leave highlight out.')
  const { lines, footer } = await readPdf(context, url)
  return { ...searchText(lines, text), footer }
}

async function inPage(reading: PageReading, { text, highlight }: Query): Promise<Found> {
  const { matches, lines } = await search(reading.lines, text)
  if (highlight) await highlightIn(lines, text)
  const inFields = await searchLongFields(reading.lines, text)
  const mayMissRows = matches === 0 && (await reading.worlds[0]!.call('hasUndrawnRows'))
  const footer = told(reading.truncated && note('partly_searched'), mayMissRows && note('rows_not_searched'))
  return { matches: matches + inFields.matches, lines: [...lines, ...inFields.lines], footer }
}

export const find = defineAction({
  name: 'find',
  description: 'Search the whole page for text. Returns lines with refs.',
  help: 'Searches the whole page or PDF, on screen or not, and returns each match with its row, its heading and a ref.',
  arguments: {
    text: z.string().trim().min(1).max(500).describe('Words to look for, in any case'),
    highlight: flag('Select exactly this text, as by dragging over it'),
  },
  positionals: ['text'],
  examples: ['find "return policy"', 'find "by Friday" --highlight'],
  readOnly: true,
  offered: 'always',
  plan: (context, args) => ({
    summary: `${args.highlight ? 'Highlight' : 'Search the page for'} "${clip(args.text, 60)}"`,
    async run() {
      const { page } = context
      const reading = await readPage(page.frames, { cells: true, holders: true })
      const isPdf = reading.contentType === 'application/pdf'
      const { matches, ...listing } = await (isPdf ? inPdf(context, reading, args) : inPage(reading, args))
      const header: ResultItem = { kind: 'matches', count: matches, isHighlighted: args.highlight }
      return done(...(await page.pager.first({ header, ...listing }, SCREEN_BUDGET)))
    },
  }),
})
