import { z } from 'zod'
import { done, hasNote, note, told } from '../../../shared/results/result.ts'
import { headerOf, LONG_BUDGET } from '../../page/snapshot/look.ts'
import { MODES } from '../../page/snapshot/modes.ts'
import type { Listing } from '../../page/snapshot/paging.ts'
import { readPage, type PageLine } from '../../page/snapshot/reading.ts'
import { articleLines } from '../../page/snapshot/show.ts'
import { readSelection, takeSnapshot } from '../../page/snapshot/snapshot.ts'
import { cursor, defineAction, flag, target, type ActionContext, type Output } from '../action.ts'
import { completeEditors, editorAt } from './editors.ts'
import { readPdf } from './pdf-text.ts'

const SMALLEST_BUDGET = 100
const LONG_PAGE_SCREENS = 10

export const snapshot = defineAction({
  name: 'snapshot',
  description: 'Read the page, with @N refs. Large pages show the screen; full or selector reach the rest.',
  help: 'Reads the page as text with refs. It holds the whole page if that fits the budget, and otherwise the screen and an outline of the rest.',
  arguments: {
    mode: z.enum(MODES).optional().describe('What to keep; `page` unless given'),
    selector: target.optional().describe('Read only these elements: a ref, locator or CSS selector'),
    full: flag('Read what is off screen too'),
    locators: flag("Add each control's `loc=`"),
    cursor,
    budget: z
      .number()
      .int()
      .refine((budget) => budget === 0 || budget >= SMALLEST_BUDGET, `must be 0 or at least ${SMALLEST_BUDGET}`)
      .optional()
      .describe('The most tokens for one page of output: 1,000, or 2,000 with `full`; 0 has no limit'),
  },
  positionals: ['mode'],
  examples: ['snapshot', 'snapshot form', 'snapshot --full --budget 0', 'snapshot --selector "#cart"'],
  readOnly: true,
  offered: 'always',
  plan: ({ page }, args) => ({
    summary: args.cursor ? 'Read on' : 'Look at the page',
    run: async () =>
      done(...(await (args.cursor ? page.pager.next(args.cursor, args.budget) : takeSnapshot(page, args)))),
  }),
})

function withoutMargins(lines: PageLine[]): PageLine[] {
  const body = lines.filter(({ kind, section }) => kind !== 'nav' && section !== 'aside' && section !== 'footer')
  return body.length > 0 ? body : lines
}

async function textOf(context: ActionContext, selector: string | undefined): Promise<Listing> {
  const { page } = context
  const editor = selector && (await editorAt(context, selector))
  if (editor) return editor
  const reading = selector
    ? await readSelection(page, selector, { details: true })
    : await readPage(page.frames, { details: true, article: true })
  const header = headerOf(page.refs.version, reading)
  if (reading.contentType === 'application/pdf') return { header, ...(await readPdf(context, reading.url)) }
  await completeEditors(reading.lines)
  const lines = articleLines(selector ? reading.lines : withoutMargins(reading.lines), reading.url)
  const footer = told(lines.length === 0 && note('no_text'), reading.truncated && note('partly_read'))
  return { header, lines, footer, style: 'markdown' }
}

export const read = defineAction({
  name: 'read',
  description: 'Read the article, a target or a PDF as Markdown with link URLs.',
  help: "Reads the page's main content, one region or a PDF as Markdown, with the addresses of its links.",
  arguments: { target: target.optional(), cursor },
  positionals: ['target'],
  examples: ['read', 'read "#reviews"'],
  readOnly: true,
  offered: {
    words: /\b(use read|article|summar|pdf\b)/i,
    control: ({ isValueCut }) => isValueCut === true,
    item: (item) =>
      hasNote([item], 'pdf') || (item.kind === 'outline' && item.side === 'below' && item.screens >= LONG_PAGE_SCREENS),
  },
  plan(context, args) {
    const { page } = context
    const run = async (): Promise<Output> => {
      if (args.cursor) return done(...(await page.pager.next(args.cursor)))
      return done(...(await page.pager.first(await textOf(context, args.target), LONG_BUDGET)))
    }
    return { summary: 'Read the page', run }
  },
})
