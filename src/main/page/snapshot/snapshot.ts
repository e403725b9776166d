import type { WalkOptions } from '../../../inpage/types.ts'
import { controlsOf, formatHeader, formatOptions } from './format.ts'
import { locatorsFor } from '../locate/locators.ts'
import { MODE_RULES, type Mode } from './modes.ts'
import { outlineOf } from './outline.ts'
import type { Page } from '../page.ts'
import type { Listing } from './paging.ts'
import { readPage, readWorld, type PageLine, type PageReading } from './reading.ts'
import { findAll } from '../locate/target.ts'

export const SCREEN_BUDGET = 1000
/** For output that was asked for in whole. */
export const LONG_BUDGET = 2000
export const TRUNCATED =
  'note: the page is over the limit of 400,000 elements, 800 levels or 30 s, and the rest was not read. Use a selector.'
const DRAWN = 'note: a canvas is drawn, not text: use screenshot, then click x,y or press keys.'
const GRID_CELLS = "note: find gives refs for the grid's cells."

export interface SnapshotOptions {
  mode?: Mode
  selector?: string
  full?: boolean
  locators?: boolean
  budget?: number
}

/** The page as the default snapshot has it: all of it if that fits, or else what is on screen. */
export interface Look {
  reading: PageReading
  shown: PageLine[]
  isWhole: boolean
}

function headerOf(page: Page, reading: PageReading): string {
  page.title = reading.title
  return formatHeader(page.refs.version, reading)
}

function pick(lines: PageLine[], mode: Mode): PageLine[] {
  return lines.flatMap((line, index) => MODE_RULES[mode].pick(line, lines[index + 1]) ?? [])
}

async function fitToScreen(page: Page, reading: PageReading, mode: Mode, budget: number): Promise<Look> {
  const { lines, skipped } = reading
  const onScreen = lines.filter(({ zone }) => zone === 'screen')
  const isWhole =
    !skipped &&
    (onScreen.length === lines.length ||
      (await page.pager.fits({ header: formatHeader(999, reading), lines: pick(lines, mode) }, budget)))
  return { reading, shown: isWhole ? lines : onScreen, isWhole }
}

export async function look(page: Page, options?: WalkOptions): Promise<Look> {
  const reading = await readPage(page.frames, { ...options, allowance: SCREEN_BUDGET })
  page.title = reading.title
  return fitToScreen(page, reading, 'page', SCREEN_BUDGET)
}

function present(
  page: Page,
  { reading, shown, isWhole }: Look,
  mode: Mode,
  budget: number,
  annotate?: Listing['annotate'],
): Promise<string> {
  page.expireRefs()
  const lines = pick(shown, mode)
  const isPdf = reading.contentType === 'application/pdf'
  const notes = [
    isPdf
      ? 'note: this is a PDF. Use read for its text.'
      : lines.length === 0 && isWhole && `note: ${MODE_RULES[mode].whenEmpty}`,
    !isWhole && outlineOf(reading, budget >= 400),
    lines.some((line) => controlsOf(line).some(({ role }) => role === 'canvas')) && DRAWN,
    reading.hasGridCells && mode === 'page' && GRID_CELLS,
    reading.truncated && TRUNCATED,
  ]
  const footer = notes.filter(Boolean).join('\n')
  return page.pager.first({ header: headerOf(page, reading), lines: isPdf ? [] : lines, footer, annotate }, budget)
}

/** The default snapshot of a look that was just taken. */
export function snapshotOf(page: Page, seen: Look): Promise<string> {
  page.baseline.set(seen.reading, seen.shown, seen.isWhole)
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
  const locatorOf = locators ? await locatorsFor(page) : undefined
  return (world, control) => {
    const options = mode === 'form' && !control.options && control.details?.options
    const locator = locatorOf?.(world, control.id)
    return (options ? formatOptions(options) : '') + (locator ? ` ${locator}` : '')
  }
}

export async function takeSnapshot(page: Page, options: SnapshotOptions): Promise<string> {
  const { mode = 'page', selector, full, locators } = options
  const budget = options.budget ?? (full ? LONG_BUDGET : SCREEN_BUDGET)
  const followsScreen = MODE_RULES[mode].followsScreen && !full && !selector && budget > 0
  const allowance = followsScreen ? budget * (mode === 'interactive' ? 4 : 1) : undefined
  const walk = { everything: mode === 'visible_only', details: mode === 'form' }

  const reading = selector
    ? await readSelection(page, selector, walk)
    : await readPage(page.frames, { ...walk, allowance })
  const seen = followsScreen
    ? await fitToScreen(page, reading, mode, budget)
    : { reading, shown: reading.lines, isWhole: true }
  // After any other kind of snapshot, the next action takes its own look first.
  if (mode === 'page' && followsScreen && budget === SCREEN_BUDGET) page.baseline.set(reading, seen.shown, seen.isWhole)
  else page.baseline.clear()
  return present(page, seen, mode, budget, await annotator(page, mode, locators))
}
