// Decides whether the cells of a row in the answer belong to one record on the pages.
import type { Value } from '../../../../shared/text/values/value.ts'
import { phraseOf } from '../../../../shared/text/words.ts'
import type { Claim } from '../claims.ts'
import type { SeenLine, Sighting, View } from '../views.ts'
import { agrees, columnNamed } from './sightings.ts'

const MOST_ANCHORS = 6
const MOST_TRIED = 200

/** A claim of the row, with everywhere that it was seen. */
export interface Seen {
  claim: Claim
  sightings: Sighting[]
}

const indexes = new WeakMap<Sighting[], Map<SeenLine, Sighting>>()

function sightingOn(line: SeenLine, { sightings }: Seen): Sighting | undefined {
  const index = indexes.get(sightings) ?? new Map(sightings.toReversed().map((each) => [each.line, each]))
  indexes.set(sightings, index)
  return index.get(line)
}

/** The lines of the card or item that holds a line. A list repeats its shapes, so a record ends where they start again. */
function recordAround({ view: { lines }, kind, shape, index }: SeenLine): SeenLine[] {
  const starts = lines.filter((line) => line.shape === shape).map((line) => line.index)
  if (starts.length < 2) return lines
  const [first, second] = starts as [number, number]
  // A card may begin before this line, as with a price above a name. A heading begins its own.
  let lead = 0
  const isAlike = (back: number): boolean => lines[first - back]?.shape === lines[second - back]!.shape
  if (kind !== 'heading') while (lead + 1 < second - first && isAlike(lead + 1)) lead++
  const next = starts.find((start) => start > index)
  return lines.slice(Math.max(0, index - lead), next === undefined ? undefined : next - lead)
}

/** Whether the record at `home` has something of its own in the place where `stray` was seen. */
function isOfAnotherRecord(home: Sighting, stray: Sighting, row: Seen[]): boolean {
  const [here, there] = [home.line, stray.line]
  if (here === there || here.kind === 'title' || there.kind === 'title') return false
  const isClaimed = (value: Value): boolean => row.some(({ claim }) => claim.values.some((own) => agrees(own, value)))
  const hasRival = ({ cells }: SeenLine, { value: other }: Sighting): boolean =>
    cells.some(({ values }) =>
      values.some((value) => value.kind === other?.kind && !value.unit === !other.unit && !isClaimed(value)),
    )
  // A row has many unrelated numbers, so a number with no unit is never taken to contradict another.
  const isTelling = ({ value }: Sighting): boolean => value?.kind !== 'number' || value.unit !== undefined

  if (here.kind === 'row' && there.kind === 'row' && here.cells.length === there.cells.length) {
    if (here.header === there || here.text === there.text) return false
    // In a table of labels and values, or one with a column for each record, a record runs downwards.
    return home.column === 0 || home.column !== stray.column
  }
  // A row of another list is that list's record, unless it shares a cell with this one.
  if (there.kind === 'row' && there.cells.length > 2 && here.kind === 'row')
    return row.filter((seen) => sightingOn(there, seen)).length < 2
  if (here.kind === 'row')
    return here.cells.length > 2 && there.kind !== 'heading' && isTelling(stray) && hasRival(here, stray)
  if (there.kind === 'row') return isTelling(home) && hasRival(there, home)

  const record = recordAround(here)
  if (record.includes(there)) return false
  const alike = record.filter(({ shape }) => shape === there.shape)
  if (stray.value) return alike.some((line) => hasRival(line, stray))
  return alike.some((line) => line.shape !== '' || line !== here) && (here.shape !== '' || there.shape !== '')
}

/** Whether a step, by its page or by what was clicked to get there, is about the thing that `phrase` names. */
function isAbout({ lines, step }: View, phrase: string): boolean {
  const headings = lines.filter(({ kind, level }) => kind === 'title' || level === 1)
  const { name, row, under } = step.recorded?.target ?? {}
  const texts = [
    phraseOf([name, row, under].join(' ')),
    ...headings.flatMap(({ cells }) => cells.map((cell) => cell.phrase)),
  ]
  return phrase.trim().length > 2 && texts.some((text) => text.includes(phrase))
}

/** Places each claim in the record at `anchor`, or in another view of the same record. */
function placeAt(anchor: SeenLine, row: Seen[]): (Sighting | undefined)[] {
  const direct = row.map((seen) => sightingOn(anchor, seen))
  if (direct.every(Boolean)) return direct
  const placed = row.filter((_, index) => direct[index])
  const variety = ({ sightings }: Seen): number =>
    new Set(sightings.slice(0, MOST_TRIED).map(({ line }) => line.text)).size
  const names = placed.filter(({ claim }) => claim.phrase || !claim.values[0]!.unit)
  // A record is identified by its first cell, or by a cell that only it has.
  const keys = (names.length > 0 ? names : placed).filter((seen, index) => index === 0 || variety(seen) <= 2)
  const home = sightingOn(anchor, keys[0]!)!
  const isSameList = ({ line }: Sighting): boolean =>
    line.kind === 'row' && anchor.kind === 'row' && line.cells.length === anchor.cells.length
  const isSameRow = (other: Sighting): boolean =>
    !isSameList(other) || placed.every((seen) => sightingOn(other.line, seen))
  const keySightings = keys.flatMap(({ sightings }) => sightings.slice(0, MOST_TRIED)).filter(isSameRow)

  return row.map(({ claim, sightings }, index) => {
    // The record has a column of this name, and that holds another value.
    if (!direct[index] && anchor.cells[columnNamed(claim, anchor) ?? -1]?.text) return undefined
    const fits = (stray: Sighting): boolean => {
      const { view } = stray.line
      if (view === anchor.view) return !isOfAnotherRecord(home, stray, row)
      const near = keySightings.filter(({ line }) => line.view === view)
      if (near.length > 0) return near.some((key) => !isOfAnotherRecord(key, stray, row))
      if (isSameList(stray) && isOfAnotherRecord(home, stray, row) && view.page.url === anchor.view.page.url)
        return false
      // Scrolling and searching show one record in several steps.
      const isOneRecord = view.page.url === anchor.view.page.url && recordAround(anchor) === anchor.view.lines
      const topics = [...keys.map((key) => key.claim.text), claim.column ?? '']
      return (
        (isOneRecord && /^(scroll|find|snapshot|read)$/.test(view.step.action)) ||
        topics.some((topic) => isAbout(view, phraseOf(topic)))
      )
    }
    const distance = ({ line }: Sighting): number => Math.abs(line.index - anchor.index)
    const nearby = (): Sighting[] =>
      sightings.filter(({ line }) => line.view === anchor.view).toSorted((a, b) => distance(a) - distance(b))
    return direct[index] ?? nearby().slice(0, MOST_ANCHORS).find(fits) ?? sightings.slice(0, MOST_TRIED).find(fits)
  })
}

/** For each claim of a row, its sighting in the record that holds most of them. Every claim has a sighting somewhere. */
export function placeInRecord(row: Seen[]): (Sighting | undefined)[] {
  const rarest = row.toSorted((a, b) => a.sightings.length - b.sightings.length).slice(0, 2)
  const lines = new Set(
    [...row.slice(0, 1), ...rarest].flatMap(({ sightings }) => sightings.slice(0, MOST_TRIED).map(({ line }) => line)),
  )
  const weight = (line: SeenLine): number =>
    row.reduce(
      (sum, seen, index) => sum + (sightingOn(line, seen) ? (index === 0 ? 1.5 : 1) : 0),
      line.kind === 'title' ? -0.25 : 0,
    )
  const ranked = [...lines].map((line) => ({ line, weight: weight(line) })).toSorted((a, b) => b.weight - a.weight)
  // A price alone would make any line the row's record.
  const anchors = ranked.filter((each) => each.weight >= ranked[0]!.weight - 0.25).slice(0, MOST_ANCHORS)

  let best: (Sighting | undefined)[] = []
  for (const { line } of anchors) {
    const placement = placeAt(line, row)
    if (placement.filter(Boolean).length > best.filter(Boolean).length) best = placement
    if (best.every(Boolean)) break
  }
  return best
}
