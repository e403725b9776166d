import { setTimeout as sleep } from 'node:timers/promises'
import { untilAborted } from '../../../shared/deferred.ts'
import type { Line, WalkOptions, WalkResult } from '../../../inpage/types.ts'
import { DocumentGone } from '../errors.ts'
import type { Frames } from '../frames.ts'
import type { World } from '../world.ts'

export interface PageLine extends Line {
  world: World
}

/** A page with its frames spliced in. */
export interface PageReading extends Omit<WalkResult, 'lines'> {
  lines: PageLine[]
  worlds: World[]
}

const FRAME_DEADLINE_MS = 2500
const DEEPEST_FRAME = 6
const MOST_FRAMES = 40

function unread({ zone, world }: PageLine, kind: 'silent_frame' | 'surplus_frame'): PageLine {
  return { parts: [], marker: { kind }, zone, section: 'frame', world }
}

async function readFrame(frames: Frames, line: PageLine, options: WalkOptions, depth: number): Promise<PageReading> {
  const { id, view } = line.frame!
  const read = async (): Promise<PageReading> =>
    readWorld(
      frames,
      await frames.child(line.world, id),
      { ...options, scope: undefined, article: undefined, view },
      depth + 1,
    )
  const reading = read().catch((error) => (error instanceof DocumentGone ? read() : Promise.reject(error)))
  return untilAborted(reading, AbortSignal.timeout(FRAME_DEADLINE_MS))
}

export async function readWorld(frames: Frames, world: World, options: WalkOptions, depth = 0): Promise<PageReading> {
  const result = await world.reader.read(options)
  const own = result.lines as PageLine[]
  for (const line of own) line.world = world
  const reading: PageReading = { ...result, lines: own, worlds: [world] }
  const holders = own.filter(({ frame }) => frame)
  if (holders.length === 0) return reading

  const inside = new Map<PageLine, PageLine[]>()
  const splice = async (holder: PageLine): Promise<void> => {
    const child = await readFrame(frames, holder, options, depth).catch(() => undefined)
    if (!child) return void inside.set(holder, [unread(holder, 'silent_frame')])
    for (const line of child.lines) {
      if (holder.zone !== 'screen') line.zone = holder.zone
      if (holder.section === 'dialog' || holder.section === 'covered') line.section = holder.section
      else if (line.section === 'main') line.section = 'frame'
    }
    inside.set(holder, child.lines)
    reading.worlds.push(...child.worlds)
    reading.hasGridCells ||= child.hasGridCells
    reading.busy ||= child.busy
    reading.truncated ||= child.truncated
    if (!child.skipped) return
    reading.skipped ??= { above: { controls: 0, headings: [] }, below: { controls: 0, headings: [] } }
    for (const side of ['above', 'below'] as const) {
      const sum = reading.skipped[holder.zone === 'screen' ? side : holder.zone]
      sum.controls += child.skipped[side].controls
      sum.headings.push(...child.skipped[side].headings)
    }
  }
  await Promise.all(holders.slice(0, depth < DEEPEST_FRAME ? MOST_FRAMES : 0).map(splice))
  reading.lines = own.flatMap((line) => (line.frame ? (inside.get(line) ?? [unread(line, 'surplus_frame')]) : line))
  return reading
}

/** Reads the tab's document. If it is replaced midway, reads the new one. */
export async function readPage(frames: Frames, options: WalkOptions): Promise<PageReading> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await readWorld(frames, await frames.main(), options)
    } catch (error) {
      if (!(error instanceof DocumentGone) || attempt === 3) throw error
      await sleep(20 * attempt)
    }
  }
}
