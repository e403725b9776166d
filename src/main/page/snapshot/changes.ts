import type { Control } from '../../../inpage/types.ts'
import { firstIdOf } from '../../../shared/page/element-id.ts'
import type { ResultItem } from '../../../shared/results/items.ts'
import { controlsOf, isControl, wordsOf } from '../../../shared/results/lines.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { World } from '../world.ts'
import { inContext } from './change-context.ts'
import type { PageLine, PageReading } from './reading.ts'

export interface Changes {
  /** New and moved lines, and the changed controls of old ones. */
  added: PageLine[]
  /** The same, with what it takes to place them. */
  listed: PageLine[]
  removed: PageLine[]
  /** The removed lines that nothing took the place of. */
  gone: PageLine[]
  closedDialog: boolean
}

/** What differs between two lines that both screens have. */
interface Gap {
  added: PageLine[]
  removed: PageLine[]
}

const MOST_NAMED = 3
const worldKeys = new WeakMap<World, number>()
let nextWorldKey = 0

/** A line's text and which controls it has, whatever their values. */
function keyOf({ world, parts }: Pick<PageLine, 'world' | 'parts'>): string {
  if (!worldKeys.has(world)) worldKeys.set(world, nextWorldKey++)
  return JSON.stringify([worldKeys.get(world), parts.map((part) => (isControl(part) ? firstIdOf(part.id) : part))])
}

function controlKey({ world }: PageLine, control: Control): string {
  return keyOf({ world, parts: [control] })
}

/** A name can change under one id, as when a long text gives it. */
function stateOf({ name, value, isValueCut, states, problem, looks, shows, marked, at }: Control): string {
  return JSON.stringify([name, value, isValueCut, states, problem, looks, shows, marked, at])
}

function statesIn(lines: PageLine[]): Map<string, string> {
  return new Map(lines.flatMap((line) => controlsOf(line).map((each) => [controlKey(line, each), stateOf(each)])))
}

/** A menu is one long line, of which only the entries that came or went are news. */
function isControlsOnly({ kind, parts }: PageLine): boolean {
  return kind !== 'row' && parts.length > 0 && parts.every((part) => isControl(part))
}

/** Pairs each line with an equal one of `before`, in order. */
function matchLines(before: PageLine[], after: PageLine[]): Map<PageLine, PageLine> {
  const unmatched = new Map<string, PageLine[]>()
  for (const line of before.toReversed()) {
    const key = keyOf(line)
    if (!unmatched.get(key)?.push(line)) unmatched.set(key, [line])
  }
  const matches = new Map<PageLine, PageLine>()
  for (const line of after) {
    const earlier = unmatched.get(keyOf(line))?.pop()
    if (earlier) matches.set(line, earlier)
  }
  return matches
}

/** The stretch of lines whose order has changed, as after a sort. Equal lines say nothing about order. */
function reordered(before: PageLine[], matches: Map<PageLine, PageLine>, after: PageLine[]): Set<PageLine> {
  const repeatsIn = (lines: PageLine[]): string[] => {
    const seen = new Set<string>()
    return lines.map(keyOf).filter((key) => seen.has(key) || !seen.add(key))
  }
  const repeated = new Set([...repeatsIn(before), ...repeatsIn(after)])
  const places = new Map(before.map((line, place) => [line, place]))
  // An opening dialog is listed first, wherever its lines were before.
  const telling = [...matches].filter(
    ([line, earlier]) => line.section === earlier.section && !repeated.has(keyOf(line)),
  )
  const inOldOrder = telling.toSorted(([, a], [, b]) => places.get(a)! - places.get(b)!)
  const moved = telling.filter((pair, index) => pair !== inOldOrder[index]).map(([line]) => after.indexOf(line))
  return new Set(moved.length > 0 ? after.slice(moved[0], moved.at(-1)! + 1) : [])
}

/** What is left of a gap once each removed line is paired with an added one that has the same `trait`. */
function cancelOut({ added, removed }: Gap, trait: (line: PageLine) => string): Gap {
  const left = new Map(added.map((line) => [line, trait(line)]))
  const unpaired = removed.filter((line) => {
    const own = trait(line)
    for (const [other, theirs] of left) if (theirs === own) return !left.delete(other)
    return true
  })
  return { added: [...left.keys()], removed: unpaired }
}

/** A line that was drawn again, or whose numbers changed, or that gave its place to another, has not gone. */
function goneFrom(gap: Gap): PageLine[] {
  const { added, removed } = cancelOut(cancelOut(gap, wordsOf), (line) =>
    line.kind === 'row' ? wordsOf(line) : wordsOf(line).replace(/\d+|s\b/g, ''),
  )
  const countOf = (lines: PageLine[], kind: PageLine['kind']): number =>
    lines.filter((line) => line.kind === kind).length
  const isReplaced = (kind: PageLine['kind']): boolean =>
    countOf(added, kind) >= (kind === 'row' ? 1 : countOf(removed, kind))
  return removed.filter(({ kind }) => !isReplaced(kind))
}

/** What the caller was last shown, so that a result can say only what is new. */
export class Baseline {
  url = ''
  scrollTop = 0
  private shown?: PageLine[]
  private wasWhole = false

  get isSet(): boolean {
    return this.shown !== undefined
  }

  clear(): void {
    this.shown = undefined
  }

  set({ url, scrollTop }: Pick<PageReading, 'url' | 'scrollTop'>, shown: PageLine[], isWhole: boolean): void {
    this.url = url
    this.scrollTop = scrollTop
    this.shown = shown
    this.wasWhole = isWhole
  }

  /** The caller has been told this value, so it is news only if it changes again. */
  knowValue(world: World, id: number, value: string): void {
    const control = this.shown
      ?.flatMap((line) => (line.world === world ? controlsOf(line) : []))
      .find((each) => firstIdOf(each.id) === firstIdOf(id))
    if (control) control.value = value || undefined
  }

  compare(shown: PageLine[], isWhole: boolean): Changes {
    const before = this.shown ?? []
    const matches = matchLines(before, shown)
    const kept = new Set(matches.values())
    const [oldStates, newStates] = [statesIn(before), statesIn(shown)]
    const gaps = new Map<PageLine | undefined, Gap>()
    const gapAfter = (line?: PageLine): Gap => gaps.get(line) ?? gaps.set(line, { added: [], removed: [] }).get(line)!

    const moved = reordered(before, matches, shown)
    const news = new Map<PageLine, PageLine>()
    let lastKept: PageLine | undefined
    for (const line of shown) {
      const changed = controlsOf(line).filter((each) => oldStates.get(controlKey(line, each)) !== stateOf(each))
      if (matches.has(line)) {
        lastKept = matches.get(line)
        if (moved.has(line)) news.set(line, line)
        else if (changed.length > 0) news.set(line, { ...line, parts: changed, kind: undefined, heading: undefined })
      } else if (changed.length > 0 || !isControlsOnly(line)) {
        news.set(line, isControlsOnly(line) ? { ...line, parts: changed } : line)
        gapAfter(lastKept).added.push(news.get(line)!)
      }
    }
    const added = [...news.values()]

    lastKept = undefined
    for (const line of before) {
      if (kept.has(line)) lastKept = line
      // A page that has outgrown the budget is shown only in part.
      else if (line.zone === 'screen' || isWhole || !this.wasWhole) {
        const parts = isControlsOnly(line)
          ? controlsOf(line).filter((each) => !newStates.has(controlKey(line, each)))
          : line.parts
        if (parts.length > 0) gapAfter(lastKept).removed.push({ ...line, parts })
      }
    }

    const hasDialog = (lines: PageLine[]): boolean => lines.some(({ section }) => section === 'dialog')
    const addedWords = new Set(added.map(wordsOf))
    return {
      added,
      listed: inContext(shown, news, (line) => !matches.has(line)),
      removed: [...gaps.values()].flatMap((gap) => gap.removed),
      gone: [...gaps.values()].flatMap(goneFrom).filter((line) => wordsOf(line) && !addedWords.has(wordsOf(line))),
      closedDialog: hasDialog(before) && !hasDialog(shown),
    }
  }
}

/** Names a few of the lines that went. After a scroll, lines have only left the screen. */
export function goneIn({ gone, closedDialog }: Changes, scrolled: boolean): ResultItem | undefined {
  const lines = scrolled ? [] : gone.filter(({ section }) => !closedDialog || section !== 'dialog')
  if (lines.length === 0 && !closedDialog) return undefined
  const texts = lines.slice(0, lines.length > MOST_NAMED ? 1 : MOST_NAMED).map((line) => clip(wordsOf(line), 40))
  return { kind: 'gone', texts, others: lines.length - texts.length, closedDialog }
}
