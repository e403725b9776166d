import type { ResultItem } from '../../../shared/results/items.ts'
import { controlsOf, isDrawing } from '../../../shared/results/lines.ts'
import { note, told } from '../../../shared/results/result.ts'
import { locatorsFor } from '../locate/describe/locators.ts'
import { findAll } from '../locate/target.ts'
import type { Page } from '../page.ts'
import { fitToScreen, headerOf, LONG_BUDGET, SCREEN_BUDGET, type Look } from './look.ts'
import { linesInMode, MODE_RULES, type Mode } from './modes.ts'
import { outlineOf } from './outline.ts'
import type { Listing } from './paging.ts'
import { marginsLast } from './margins.ts'
import { readPage, readWorld, type PageReading } from './reading.ts'

export interface SnapshotOptions {
  mode?: Mode
  selector?: string
  full?: boolean
  locators?: boolean
  budget?: number
}

async function present(
  page: Page,
  { reading, shown, isWhole }: Look,
  mode: Mode,
  budget: number,
  annotate?: Listing['annotate'],
): Promise<ResultItem[]> {
  page.title = reading.title
  const lines = linesInMode(shown, mode)
  const isPdf = reading.contentType === 'application/pdf'
  const footer = told(
    isPdf ? note('pdf') : lines.length === 0 && isWhole && note(MODE_RULES[mode].whenEmpty),
    ...(isWhole ? [] : outlineOf(reading, budget >= 400)),
    lines.some((line) => controlsOf(line).some(isDrawing)) && note('drawn'),
    reading.hasGridCells && mode === 'page' && note('grid_cells'),
    reading.truncated && note('partly_read'),
  )
  const header = headerOf(page.refs.version, reading)
  const listing = { header, lines: isPdf ? [] : lines, footer, annotate }
  // Output that was asked for in whole keeps the page's order.
  return page.pager.first(isWhole ? listing : await marginsLast(page.pager, listing, budget), budget)
}

/** The default snapshot of a look that was just taken. */
export function snapshotOf(page: Page, seen: Look): Promise<ResultItem[]> {
  page.baseline.set(seen.reading, seen.shown, seen.isWhole)
  page.expireRefs()
  return present(page, seen, 'page', SCREEN_BUDGET)
}

export async function readSelection(
  page: Page,
  selector: string,
  options: { everything?: boolean; details?: boolean },
): Promise<PageReading> {
  const found = await findAll(page, selector)
  const worlds = [...new Set(found.map(({ world }) => world))]
  const readings = await Promise.all(
    worlds.map((world) => {
      const scope = found.filter((target) => target.world === world).map(({ id }) => id)
      return readWorld(page.frames, world, { ...options, scope })
    }),
  )
  const { url } = page.activity
  const top = worlds[0]!.owner ? { url, title: page.title } : {}
  return { ...readings[0]!, ...top, lines: readings.flatMap(({ lines }) => lines) }
}

async function annotator(page: Page, mode: Mode, locators?: boolean): Promise<Listing['annotate']> {
  if (mode !== 'form' && !locators) return undefined
  const locatorOf = locators ? await locatorsFor(page) : undefined
  return (world, { id, options, details }) => ({
    options: options ?? details?.options,
    locator: locatorOf?.(world, id),
  })
}

export async function takeSnapshot(page: Page, options: SnapshotOptions): Promise<ResultItem[]> {
  const { mode = 'page', selector, full, locators } = options
  const budget = options.budget ?? (full ? LONG_BUDGET : SCREEN_BUDGET)
  const followsScreen = MODE_RULES[mode].followsScreen && !full && !selector && budget > 0
  const allowance = followsScreen ? budget * (mode === 'interactive' ? 4 : 1) : undefined
  const walk = { everything: mode === 'visible_only', details: mode === 'form' }

  const reading = selector
    ? await readSelection(page, selector, walk)
    : await readPage(page.frames, { ...walk, allowance })
  const seen = followsScreen
    ? await fitToScreen(page.pager, reading, mode, budget)
    : { reading, shown: reading.lines, isWhole: true }
  // After any other kind of snapshot, the next action takes its own look first.
  if (mode === 'page' && followsScreen && budget === SCREEN_BUDGET) page.baseline.set(reading, seen.shown, seen.isWhole)
  else page.baseline.clear()
  // A look at one part says nothing about the refs in the rest.
  if (!selector) page.expireRefs()
  return present(page, seen, mode, budget, await annotator(page, mode, locators))
}
