// Compares what a watch has read with what it knew, and decides whether that is news.
import type { Sighting, Watch } from '../../../shared/routines/watch.ts'
import { clip, count, messageOf } from '../../../shared/text/strings.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import { meets } from '../replay/checks.ts'

/** One value, or a list's rows. */
export type Reading = string | string[]

export interface WatchState {
  /** The newest comes first. */
  history: Sighting[]
  last?: Reading
  /** What the page showed when the user pointed at it. */
  pointedAt?: string
}

const MOST_SIGHTINGS = 200
const MOST_NAMED_ROWS = 10

/** The rows that `others` lacks. A row that only moved is no change, and a second one that reads the same is. */
function beyond(rows: string[], others: string[]): string[] {
  const left = new Map<string, number>()
  for (const row of others) left.set(row, (left.get(row) ?? 0) + 1)
  return rows.filter((row) => left.set(row, (left.get(row) ?? 0) - 1).get(row)! < 0)
}

/** Says why, if the reading cannot be compared. A list is compared by its number of rows, and searched by their text. */
function isMet(watch: Extract<Watch, { value: string }>, reading: Reading): boolean | string {
  const isOrder = watch.when === 'is above' || watch.when === 'is below'
  const value = typeof reading === 'string' ? reading : isOrder ? String(reading.length) : reading.join('\n')
  try {
    return meets({ kind: 'value', value, test: watch.when, values: [watch.value] })
  } catch (error) {
    return messageOf(error)
  }
}

export function refuseBadLimit(watch: Watch): void {
  if ('value' in watch && typeof isMet(watch, watch.value) === 'string')
    throw new Error(`To be told when it ${watch.when} something, give a number or a date, not ${quote(watch.value)}.`)
}

export function withReading(state: WatchState, watch: Watch, reading: Reading, now: number): WatchState {
  const { history, last, pointedAt } = state
  const [rows, before] = [reading, last ?? reading].map((each) => [each].flat())
  const [added, removed] = [beyond(rows!, before!), beyond(before!, rows!)]
  const hasChanged = added.length + removed.length > 0
  if (last !== undefined && !hasChanged)
    return { history: history.with(0, { ...history[0]!, checkedAt: now }), last: reading }

  const isList = typeof reading !== 'string'
  const value = isList ? count(reading.length, 'row') : reading
  const named = (all: string[]): string[] => all.slice(0, MOST_NAMED_ROWS).map((row) => clip(row, 200))
  const sighting: Sighting = { value, isList, since: now, checkedAt: now }
  if (isList && Array.isArray(last)) Object.assign(sighting, { added: named(added), removed: named(removed) })
  if (pointedAt !== undefined && pointedAt !== value)
    sighting.doubt = `You pointed at ${quote(pointedAt)}, and the page showed this when opened afresh. If you had chosen something on it, add those steps.`
  if ('value' in watch) {
    // Only a crossing is news. So is a value that can no longer be compared, since silence would say "not yet".
    const [verdict, earlier] = [isMet(watch, reading), last !== undefined && isMet(watch, last)]
    if (typeof verdict === 'string') sighting.doubt = verdict
    sighting.isNews = typeof verdict === 'string' ? typeof earlier !== 'string' : verdict && earlier !== true
  } else sighting.isNews = watch.when === 'changes' ? hasChanged : added.length > 0
  return { history: [sighting, ...history].slice(0, MOST_SIGHTINGS), last: reading }
}
