import { untilAborted } from '../../../shared/deferred.ts'
import {
  BLANK_CANDIDATE,
  type Candidate,
  type CandidateQuery,
  type Gathering,
  type RegionKind,
} from '../../../shared/page/candidates.ts'
import { controlsOf, wordsOf } from '../../../shared/results/lines.ts'
import { DocumentGone } from '../errors.ts'
import type { Page } from '../page.ts'
import { readPage } from '../snapshot/reading.ts'
import type { World } from '../world.ts'

export interface Found extends Candidate {
  world: World
}

export interface Gathered {
  candidates: Found[]
  /** Part of the page was not looked at, so a rival may have been missed. */
  truncated: boolean
}

const DEEPEST_FRAME = 4
const MOST_FRAMES = 20
const FRAME_DEADLINE_MS = 2500
// Reading nothing is how a world learns of listeners and closed shadow roots.
const NOTHING = { scope: [], allowance: 0 }

type Collect = (world: World) => Promise<Gathering>

function inFrame(page: Page, parent: World, id: number, collect: Collect, depth: number): Promise<Gathered> {
  const reading = page.frames.child(parent, id).then((world) => inWorld(page, world, collect, depth + 1))
  // An advertisement that hangs or goes away must not stop the rest of the page from being used.
  return untilAborted(reading, AbortSignal.timeout(FRAME_DEADLINE_MS)).catch(() => ({
    candidates: [],
    truncated: false,
  }))
}

async function inWorld(page: Page, world: World, collect: Collect, depth = 0): Promise<Gathered> {
  await world.reader.read(NOTHING)
  let own = await collect(world)
  for (let round = 0; own.hasHosts && round < DEEPEST_FRAME; round++) {
    await world.reader.read(NOTHING)
    own = await collect(world)
  }
  const frames = await Promise.all(
    own.frames.slice(0, depth < DEEPEST_FRAME ? MOST_FRAMES : 0).map(async ({ id, layer }) => {
      const inner = await inFrame(page, world, id, collect, depth)
      for (const each of inner.candidates) if (layer && each.layer !== 'covered') each.layer = layer
      return inner
    }),
  )
  return {
    candidates: [...own.candidates.map((each) => ({ ...each, world })), ...frames.flatMap((each) => each.candidates)],
    truncated: own.truncated || frames.some(({ truncated }) => truncated),
  }
}

async function inPage(page: Page, collect: Collect): Promise<Gathered> {
  const attempt = async (): Promise<Gathered> => inWorld(page, await page.frames.main(), collect)
  return attempt().catch((error: unknown) => (error instanceof DocumentGone ? attempt() : Promise.reject(error)))
}

/** The controls that a query may mean, in the page and its frames. */
export function gather(page: Page, query: CandidateQuery | ((world: World) => CandidateQuery)): Promise<Gathered> {
  return inPage(page, (world) => world.call('gatherCandidates', typeof query === 'function' ? query(world) : query))
}

export function gatherRegions(page: Page, kind: RegionKind): Promise<Gathered> {
  return inPage(page, (world) => world.call('gatherRegions', kind))
}

/** One element, by its id or selector, if it is a control that is shown. */
export async function gatherOne(world: World, only: number | string, settings?: boolean): Promise<Found | undefined> {
  const [candidate] = (await world.call('gatherCandidates', { words: [], only, settings })).candidates
  return candidate && { ...candidate, world }
}

/** Every control, with only what a locator can ask about. One walk of the page is far quicker than `gather` for that many. */
export async function gatherAll(page: Page): Promise<Found[]> {
  const { lines } = await readPage(page.frames, { details: true, cells: true })
  let heading = ''
  return lines.flatMap((line, index) => {
    if (line.heading) heading = wordsOf(line)
    else if (lines[index - 1]?.section === 'dialog' && line.section !== 'dialog') heading = ''
    const headings = [line.section === 'dialog' ? 'dialog' : heading]
    return controlsOf(line).map(({ id, role, name, hint, details: { row, key } = {} }) => {
      const own = { id, role, name, hint, headings, row: row ? [row] : [], keys: key ? [key] : [] }
      return { ...BLANK_CANDIDATE, ...own, world: line.world }
    })
  })
}
