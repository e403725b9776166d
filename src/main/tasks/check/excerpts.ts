import type { Evidence } from '../../../shared/tasks/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { Claim } from './claims.ts'
import { ROW, TITLE, type SeenLine, type View } from './shown.ts'
import type { Sighting } from './sightings.ts'

const LONGEST = 400
const FEWEST = 3

function excerptOf({ line, value }: Sighting, claim: Claim): string {
  const text = line.text
  // A first row with no numbers in it names the columns.
  const isNamed = line.header && line.cells.length > 2 && line.header.cells.every(({ values }) => values.length === 0)
  if (line.shape === ROW) return (isNamed ? `${line.header!.text}\n` : '') + clip(text, LONGEST * 3)
  if (text.length <= LONGEST || line.shape === TITLE) return text
  const at = value?.start ?? text.toLowerCase().indexOf(claim.text.toLowerCase())
  // In steps of half the length, so that values near each other share an excerpt.
  const start = Math.max(0, Math.floor(at / (LONGEST / 2)) * (LONGEST / 2) - LONGEST / 4)
  return (start > 0 ? '…' : '') + clip(text.slice(start).toWellFormed(), LONGEST)
}

/** The lines that back an answer, each once. */
export class Excerpts {
  private readonly evidence: Evidence[] = []
  private readonly indexes = new Map<string, number>()
  private readonly cited = new Set<View>()

  /** Returns its index in the evidence. */
  cite(claim: Claim, sighting: Sighting): number {
    const { view } = sighting.line
    const excerpt = excerptOf(sighting, claim)
    const key = `${view.page.url}\n${excerpt}`
    const index =
      this.indexes.get(key) ?? this.evidence.push({ values: [], excerpt, page: view.page, step: view.step.number }) - 1
    this.indexes.set(key, index)
    this.cited.add(view)
    const { values } = this.evidence[index]!
    if (!values.includes(claim.text)) values.push(claim.text)
    return index
  }

  /** An answer with few values, such as a file's path, is backed by what the pages showed on the way to it. */
  withLatest(views: View[]): Evidence[] {
    const latest = this.evidence.length < FEWEST ? views.slice(-FEWEST).filter((view) => !this.cited.has(view)) : []
    const context = latest.flatMap(({ lines, page, step }): Evidence[] => {
      // Before its first heading, a page has only its menus.
      const start = Math.max(
        1,
        lines.findIndex(({ shape }: SeenLine) => shape.startsWith('#')),
      )
      const excerpt = clip(
        lines
          .slice(start, start + 6)
          .map(({ text }) => text)
          .join('\n'),
        LONGEST,
      )
      return excerpt ? [{ values: [], excerpt, page, step: step.number }] : []
    })
    return [...this.evidence, ...context]
  }
}
