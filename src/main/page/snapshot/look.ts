import type { WalkOptions } from '../../../inpage/types.ts'
import type { ResultItem } from '../../../shared/results/items.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { Frames } from '../frames.ts'
import { linesInMode, type Mode } from './modes.ts'
import type { Pager } from './paging.ts'
import { readPage, type PageLine, type PageReading } from './reading.ts'

export const SCREEN_BUDGET = 1000
/** The budget for output that was asked for in whole. */
export const LONG_BUDGET = 2000
export const LONGEST_ADDRESS = 160

/** The page as the default snapshot has it: all of it if that fits, or else what is on screen. */
export interface Look {
  reading: PageReading
  shown: PageLine[]
  isWhole: boolean
}

export function headerOf(version: number, { title, url }: PageReading): ResultItem {
  return { kind: 'page', version, title: clip(title, 80), url: clip(url, LONGEST_ADDRESS) }
}

export async function fitToScreen(pager: Pager, reading: PageReading, mode: Mode, budget: number): Promise<Look> {
  const { lines, skipped } = reading
  const onScreen = lines.filter(({ zone }) => zone === 'screen')
  const isWhole =
    !skipped &&
    (onScreen.length === lines.length ||
      (await pager.fits({ header: headerOf(999, reading), lines: linesInMode(lines, mode) }, budget)))
  return { reading, shown: isWhole ? lines : onScreen, isWhole }
}

export async function look(
  page: { frames: Frames; pager: Pager; title: string },
  options?: WalkOptions,
): Promise<Look> {
  const reading = await readPage(page.frames, { ...options, allowance: SCREEN_BUDGET })
  page.title = reading.title
  return fitToScreen(page.pager, reading, 'page', SCREEN_BUDGET)
}
