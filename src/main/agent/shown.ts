import type { ResultItem } from '../../shared/results/items.ts'
import { wordsOf, type ShownControl } from '../../shared/results/lines.ts'
import { controlsIn, linesIn } from '../../shared/results/result.ts'
import type { Cue } from '../actions/action.ts'

/** What the model has been shown of the present page. */
export class ShownPage {
  /** The latest result. */
  last: ResultItem[] = []
  private readonly byRef = new Map<number, ShownControl>()
  private version?: number

  /** The controls whose refs are valid: those shown since the latest snapshot. */
  get controls(): ShownControl[] {
    return [...this.byRef.values()]
  }

  add(items: ResultItem[]): void {
    this.last = items
    for (const item of items) {
      if (item.kind === 'page' && item.version !== this.version) {
        this.version = item.version
        this.byRef.clear()
      }
      for (const control of controlsIn([item])) if (control.ref) this.byRef.set(control.ref, control)
    }
  }
}

/** Tells whether the user's words or a result give a cue. */
export function cuesIn(said: string, items: ResultItem[]): (cue: Cue) => boolean {
  const text = [said, ...linesIn(items).map(wordsOf)].join('\n')
  const controls = controlsIn(items)
  return ({ words, control, item }) =>
    Boolean(words?.test(text) || (control && controls.some(control)) || (item && items.some(item)))
}
