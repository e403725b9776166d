import type { Evidence } from '../../../shared/tasks/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { Claim } from './claims.ts'
import type { SeenLine, Sighting, View } from './views.ts'

const LONGEST = 400
const FEWEST = 3
const CONTEXT_LINES = 6

type Excerpt = Pick<Evidence, 'excerpt' | 'content'>

function excerptOfRow({ cells, header }: SeenLine): Excerpt {
  // A first row with no numbers in it names the columns.
  const isNamed = header && cells.length > 2 && header.cells.every(({ values }) => values.length === 0)
  const names = isNamed ? header.cells.map(({ text }) => text) : undefined
  const texts = cells.map(({ text }) => clip(text, LONGEST * 3))
  const rows = names ? [names, texts] : [texts]
  return {
    excerpt: rows.map((row) => `|${row.map((text) => text.replaceAll('|', '\\|')).join('|')}|`).join('\n'),
    content: texts.flatMap((text, column) => (text ? { name: names?.[column], text } : [])),
  }
}

function excerptOf({ line, value }: Sighting, claim: Claim): Excerpt {
  if (line.kind === 'row') return excerptOfRow(line)
  const { text } = line
  if (text.length <= LONGEST || line.kind === 'title') return { excerpt: text, content: text }
  const at = value?.start ?? text.toLowerCase().indexOf(claim.text.toLowerCase())
  // The start moves in steps of half the length, so that values near each other share an excerpt.
  const start = Math.max(0, Math.floor(at / (LONGEST / 2)) * (LONGEST / 2) - LONGEST / 4)
  const part = (start > 0 ? '…' : '') + clip(text.slice(start).toWellFormed(), LONGEST)
  return { excerpt: part, content: part }
}

/** The first lines of a view's content. Before its first heading, a page has only its menus. */
function openingOf({ lines, page, step }: View): Evidence[] {
  const heading = lines.find(({ kind }) => kind === 'heading')
  const first = lines.slice(heading?.index ?? 1).slice(0, CONTEXT_LINES)
  const content = clip(first.map(({ text }) => text).join('\n'), LONGEST)
  return content ? [{ values: [], excerpt: content, content, page, step: step.number }] : []
}

/** The lines that back an answer, each once. */
export class Excerpts {
  private readonly evidence: Evidence[] = []
  private readonly indexes = new Map<string, number>()
  private readonly cited = new Set<View>()

  /** Returns the index of the sighting's line in the evidence. */
  cite(claim: Claim, sighting: Sighting): number {
    const { view } = sighting.line
    const fresh = { values: [], ...excerptOf(sighting, claim), page: view.page, step: view.step.number }
    const key = `${view.page.url}\n${fresh.excerpt}`
    const index = this.indexes.get(key) ?? this.evidence.push(fresh) - 1
    this.indexes.set(key, index)
    this.cited.add(view)
    const { values } = this.evidence[index]!
    if (!values.includes(claim.text)) values.push(claim.text)
    return index
  }

  /** An answer with few values, such as a file's path, is backed by what the pages showed on the way to it. */
  withLatest(views: View[]): Evidence[] {
    const latest = this.evidence.length < FEWEST ? views.slice(-FEWEST).filter((view) => !this.cited.has(view)) : []
    return [...this.evidence, ...latest.flatMap(openingOf)]
  }
}
