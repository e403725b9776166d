import type { ResultItem } from '../../../shared/results/items.ts'
import { controlsOf, wordsOf } from '../../../shared/results/lines.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { PageReading } from './reading.ts'

const MOST_HEADINGS = { above: 2, below: 5 }

/** Says what a snapshot of the screen leaves out. A small budget has no room for headings. */
export function outlineOf({ lines, skipped, screens }: PageReading, withHeadings: boolean): ResultItem[] {
  return (['above', 'below'] as const).flatMap((side): ResultItem | [] => {
    const read = lines.filter(({ zone }) => zone === side)
    const controls = read.reduce((sum, line) => sum + controlsOf(line).length, skipped?.[side].controls ?? 0)
    if (read.length === 0 && controls === 0 && screens[side] === 0) return []

    const own = read.filter(({ heading }) => heading).map(wordsOf)
    const unread = skipped?.[side].headings ?? []
    // Nearest to the screen first.
    const headings = side === 'above' ? [...unread, ...own.toReversed()] : [...own, ...unread]
    const names = headings
      .filter(Boolean)
      .slice(0, withHeadings ? MOST_HEADINGS[side] : 0)
      .map((text) => clip(text.replace(/\s*[¶#]$/, ''), 32))
    return { kind: 'outline', side, screens: screens[side], controls, headings: names }
  })
}
