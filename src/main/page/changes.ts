import type { Control } from '../../inpage/types.ts'
import { clip, count } from '../../shared/text.ts'
import { controlsOf, quoted, wordsOf } from './format.ts'
import type { PageLine, Reading } from './reading.ts'
import type { World } from './world.ts'

export interface Changes {
  /** New lines, and the changed controls of old ones. */
  added: PageLine[]
  removed: PageLine[]
  closedDialog: boolean
}

const MOST_NAMED = 3
const worldKeys = new WeakMap<World, number>()
let nextWorldKey = 0

/** A line's text and which controls it has, whatever their values. */
function keyOf({ world, parts }: PageLine): string {
  if (!worldKeys.has(world)) worldKeys.set(world, nextWorldKey++)
  return JSON.stringify([worldKeys.get(world), parts.map((part) => (typeof part === 'string' ? part : part?.id))])
}

function stateOf({ value, states, shows }: Control): string {
  return JSON.stringify([value, states, shows])
}

function byKey(lines: PageLine[]): Map<string, PageLine[]> {
  const groups = new Map<string, PageLine[]>()
  for (const line of lines) {
    const key = keyOf(line)
    if (!groups.get(key)?.push(line)) groups.set(key, [line])
  }
  return groups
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

  set({ url, scrollTop }: Reading, shown: PageLine[], isWhole: boolean): void {
    this.url = url
    this.scrollTop = scrollTop
    this.shown = shown
    this.wasWhole = isWhole
  }

  compare(shown: PageLine[], isWhole: boolean): Changes {
    const before = this.shown ?? []
    const unmatched = byKey(before)
    const oldStates = new Map(
      before.flatMap((line) => controlsOf(line).map((each) => [keyOf({ ...line, parts: [each] }), stateOf(each)])),
    )
    const isNew = (line: PageLine, control: Control): boolean =>
      oldStates.get(keyOf({ ...line, parts: [control] })) !== stateOf(control)

    const added = shown.flatMap((line): PageLine[] => {
      const isKnown = unmatched.get(keyOf(line))?.pop() !== undefined
      // A menu is one long line, of which only the new entries are news.
      const isControlsOnly = line.kind !== 'row' && line.parts.every((part) => typeof part !== 'string')
      if (!isKnown && !isControlsOnly) return [line]
      const parts = controlsOf(line).filter((control) => isNew(line, control))
      if (parts.length === 0) return []
      return [isKnown ? { ...line, parts, kind: undefined, heading: undefined } : { ...line, parts }]
    })
    const stillThere = new Set(
      shown.flatMap((line) => controlsOf(line).map((each) => keyOf({ ...line, parts: [each] }))),
    )
    const removed = [...unmatched.values()].flat().flatMap((line): PageLine[] => {
      if (this.wasWhole && !isWhole && line.zone !== 'screen') return []
      if (line.parts.some((part) => typeof part === 'string')) return [line]
      const parts = controlsOf(line).filter((each) => !stillThere.has(keyOf({ ...line, parts: [each] })))
      return parts.length > 0 ? [{ ...line, parts }] : []
    })
    const hasDialog = (lines: PageLine[]): boolean => lines.some(({ section }) => section === 'dialog')
    return { added, removed, closedDialog: hasDialog(before) && !hasDialog(shown) }
  }
}

export function isUnchanged({ added, removed, closedDialog }: Changes): boolean {
  return added.length === 0 && removed.length === 0 && !closedDialog
}

/** Says what went away, unless new lines plainly took its place. */
export function describeRemoved({ added, removed, closedDialog }: Changes, scrolled: boolean): string | undefined {
  const lines = scrolled ? [] : removed.filter(({ section }) => !closedDialog || section !== 'dialog')
  const names = lines.slice(0, MOST_NAMED).map((line) => quoted(clip(wordsOf(line), 40)))
  if (lines.length > MOST_NAMED) names.push(count(lines.length - MOST_NAMED, 'more line'))
  const gone = [...(closedDialog ? ['the dialog'] : []), ...(lines.length > added.length ? names : [])]
  return gone.length > 0 ? `gone: ${gone.join(', ')}` : undefined
}
