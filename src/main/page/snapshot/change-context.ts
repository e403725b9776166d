import { controlsOf } from '../../../shared/results/lines.ts'
import type { PageLine } from './reading.ts'

const MOST_REPEATED = 3

function isListed({ kind }: PageLine): boolean {
  return kind === 'row' || kind === 'item'
}

/** Without a marker, the first new row of a table would pass for its first row. */
function markerFor(skipped: number, line: PageLine): PageLine {
  const marker = { kind: 'as_before', rows: skipped, areItems: line.kind === 'item' } as const
  return { ...line, kind: undefined, heading: undefined, parts: [], marker }
}

/** Lists a screen's news so that no line seems to belong where it does not. `news` has what to list for a line. */
export function inContext(
  shown: PageLine[],
  news: Map<PageLine, PageLine>,
  isNew: (line: PageLine) => boolean,
): PageLine[] {
  const listed: PageLine[] = []
  let last: PageLine | undefined
  let passed: PageLine[] = []
  let skippedRows = 0
  let hasHeading = false
  for (const [index, line] of shown.entries()) {
    if (line.kind !== shown[index - 1]?.kind) skippedRows = 0
    const entry = news.get(line)
    if (!entry) {
      passed.push(line)
      if (isListed(line)) skippedRows++
      continue
    }
    // Amid new lines, a few old words are most likely another record's that happen to be the same.
    const isAmidNew = last !== undefined && isNew(last) && isNew(line) && passed.length <= MOST_REPEATED
    if (isAmidNew && passed.length > 0 && passed.every((each) => controlsOf(each).length === 0)) listed.push(...passed)
    else {
      const heading = hasHeading && !line.heading && passed.findLast((each) => each.heading)
      if (heading) listed.push(heading)
      // A table's first row is most often its header, which says more than a count of one.
      const isAfterHeader = line.kind === 'row' && skippedRows === 1 && shown[index - 2]?.kind !== 'row'
      if (entry.kind && skippedRows > 0) listed.push(isAfterHeader ? shown[index - 1]! : markerFor(skippedRows, line))
    }
    listed.push(entry)
    // Only a changed control of this row is listed, so the row itself is as before.
    skippedRows = !entry.kind && isListed(line) ? skippedRows + 1 : 0
    hasHeading ||= entry.heading !== undefined
    last = line
    passed = []
  }
  return listed
}
