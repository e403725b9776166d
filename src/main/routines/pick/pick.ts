// Has the user point at something in a page, and gives the step that reads it again.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Pick, PickedValue } from '../../../shared/page/picks.ts'
import { contentOf } from '../../../shared/results/content.ts'
import { count, squash } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import { withPage } from '../../browser/tabs/agent/inspector.ts'
import type { Tab } from '../../browser/tabs/tab.ts'
import { Target } from '../../page/locate/target.ts'
import type { Page } from '../../page/page.ts'
import { readPage, type PageLine } from '../../page/snapshot/reading.ts'
import { shownControl, shownLine } from '../../page/snapshot/show.ts'
import type { World } from '../../page/world.ts'
import type { LineReading, TableReading } from '../language/instruction.ts'
import { literal } from '../language/placeholders.ts'
import { withoutStruck } from '../replay/read-lines.ts'
import { clausesOfCell, readingOfList } from './list-reading.ts'
import { readingOfValue } from './value-reading.ts'

export interface Picked {
  instruction: LineReading | TableReading
  /** The value as it is now, or how many rows there are. */
  shows: string
}

const POLL_MS = 80
const POLLS_BETWEEN_SEARCHES = 12
const DEEPEST_FRAME = 6
const FARTHEST_LINE_PX = 200

async function worldsUnder(page: Page, world: World, depth = 0): Promise<World[]> {
  const ids = depth < DEEPEST_FRAME ? await world.call('frames') : []
  const inner = ids.map(async (id) => worldsUnder(page, await page.frames.child(world, id), depth + 1))
  return [world, ...(await Promise.allSettled(inner)).flatMap((each) => ('value' in each ? each.value : []))]
}

/** Gives nothing once `signal` aborts or the page is left. Frames that load meanwhile are taken in. */
async function untilPicked(page: Page, signal: AbortSignal): Promise<{ world: World; pick: Pick } | undefined> {
  const main = await page.frames.main()
  const worlds = new Set([main])
  const search = async (): Promise<void> => (await worldsUnder(page, main)).forEach((world) => worlds.add(world))
  let picked: { world: World; pick: Pick } | undefined
  // No frame is waited for, so that one which hangs does not hold up the others.
  const ask = (world: World): void =>
    void world.call('takePick').then(
      (pick) => (picked ??= pick && { world, pick }),
      () => worlds.delete(world),
    )
  try {
    for (let polls = 0; !signal.aborted && worlds.has(main); polls++) {
      if (polls % POLLS_BETWEEN_SEARCHES === 0) search().catch(() => {})
      worlds.forEach(ask)
      await sleep(POLL_MS)
      if (picked) return picked
    }
    return undefined
  } finally {
    await Promise.allSettled([...worlds].map((world) => world.call('endPicking')))
  }
}

function distance({ box }: PageLine, { point: { x, y } }: PickedValue): number {
  if (!box) return Infinity
  return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom))
}

async function pickLine(page: Page, world: World, pick: PickedValue): Promise<Picked | undefined> {
  const lines = (await readPage(page.frames, { boxes: true })).lines.flatMap((place) => {
    const shown = shownLine(place, (control) => shownControl(control, undefined))
    return withoutStruck(contentOf([{ kind: 'lines', lines: [shown] }])).map((line) => ({ ...line, place }))
  })
  const text = essence(pick.text)
  const [nearest] = lines
    .filter(
      (line) => line.place.world === world && (essence(line.text).includes(text) || text.includes(essence(line.text))),
    )
    .toSorted((a, b) => distance(a.place, pick) - distance(b.place, pick))
  const isThere = nearest && distance(nearest.place, pick) < FARTHEST_LINE_PX
  return isThere ? readingOfValue(lines, lines.indexOf(nearest), squash(pick.text)) : undefined
}

async function pickCell(page: Page, world: World, pick: PickedValue, signal: AbortSignal): Promise<Picked | undefined> {
  const { text, record } = pick
  const list = record && (await readingOfList(page, new Target(world, record.listId, 'The list'), signal))
  const cell = list && clausesOfCell(list.table, text, record)
  return cell && { instruction: { ...list.reading, columns: cell.columns, where: cell.where }, shows: cell.shows }
}

async function describePick(
  page: Page,
  world: World,
  pick: Exclude<Pick, { kind: 'cancelled' }>,
  signal: AbortSignal,
): Promise<Picked | undefined> {
  if (pick.kind === 'list') {
    const list = await readingOfList(page, new Target(world, pick.id, 'The list'), signal)
    return list && { instruction: list.reading, shows: count(list.table.rows.length, 'row') }
  }
  const asCell = (): Promise<Picked | undefined> => pickCell(page, world, pick, signal).catch(() => undefined)
  // A column's name lasts longer than whatever stands beside a cell. A list's columns have no names of their own.
  if (pick.record?.header) return (await asCell()) ?? pickLine(page, world, pick)
  return (await pickLine(page, world, pick)) ?? asCell()
}

/** Gives nothing if the user presses Esc or leaves the page, and throws if no step could find their pick again. */
export async function pickOnPage(page: Page, signal: AbortSignal): Promise<Picked | undefined> {
  const { world, pick } = (await untilPicked(page, signal)) ?? {}
  if (!world || !pick || pick.kind === 'cancelled') return undefined
  const picked = await describePick(page, world, pick, signal)
  if (!picked)
    throw new Error(
      'Errand would not find that again once it has changed. Point at something with a label or a heading near it.',
    )
  // Braces in the page's words must not become parameters.
  const escape = (_: string, item: unknown): unknown => (typeof item === 'string' ? literal(item) : item)
  return { ...picked, instruction: JSON.parse(JSON.stringify(picked.instruction), escape) as Picked['instruction'] }
}

/** `script` is the bundle of src/inpage. */
export function pickReading(tab: Tab, script: string, signal: AbortSignal): Promise<Picked | undefined> {
  tab.contents.focus()
  return withPage(tab, script, (page) => pickOnPage(page, signal))
}
